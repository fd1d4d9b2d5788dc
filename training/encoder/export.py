"""Write the trained networks as the files that ship: 8-bit ONNX, the pieces, a fingerprint."""

import hashlib
import tempfile
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from narrviz.language.reading import pairs
from narrviz.language.reading.networks import Outputs
from training.encoder.meaning import word_states
from training.encoder.network import VECTOR, Encoder, Inputs, Linker, Model, answers


class _ShippedEncoder(nn.Module):
    def __init__(self, encoder: Encoder, meaning: nn.Linear) -> None:
        super().__init__()
        self.encoder, self.meaning = encoder, meaning

    def forward(self, pieces: Tensor, shapes: Tensor, firsts: Tensor) -> tuple[Tensor, ...]:
        layers = self.encoder.layers(Inputs(pieces[None], shapes[None], firsts))
        meaning = self.meaning(word_states(layers, firsts))
        return answers(self.encoder.score(layers, firsts), meaning)


class _ShippedLinker(nn.Module):
    def __init__(self, linker: Linker) -> None:
        super().__init__()
        self.linker = linker

    def forward(self, *inputs: Tensor) -> Tensor:
        return self.linker(*inputs).softmax(-1)


def export(model: Model, meaning: nn.Linear, pieces: list[str], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        full = Path(scratch) / "encoder.onnx"
        example = {
            "pieces": torch.arange(9),
            "shapes": torch.arange(9),
            "firsts": torch.arange(1, 6),
        }
        _trace(_ShippedEncoder(model.encoder, meaning), example, list(Outputs._fields), full)
        quantize_dynamic(
            full,
            folder / "encoder.onnx",
            op_types_to_quantize=["MatMul", "Gather"],
            per_channel=True,
            reduce_range=True,  # full-range products overflow on processors without VNNI
            weight_type=QuantType.QInt8,
            extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
        )
    example = {
        "vectors": torch.zeros(7, VECTOR),
        "mentions": torch.arange(3),
        "candidates": torch.zeros(3, pairs.CANDIDATES, dtype=torch.long),
        "features": torch.zeros(3, pairs.CANDIDATES, pairs.FEATURES_A_PAIR, dtype=torch.long),
    }
    _trace(_ShippedLinker(model.linker), example, ["probabilities"], folder / "linker.onnx")
    (folder / "pieces.txt").write_text("\n".join(pieces), encoding="utf-8", newline="\n")
    weights = b"".join((folder / name).read_bytes() for name in ("encoder.onnx", "linker.onnx"))
    (folder / "fingerprint.txt").write_text(hashlib.sha256(weights).hexdigest()[:16] + "\n")


def _trace(network: nn.Module, example: dict[str, Tensor], outputs: list[str], path: Path) -> None:
    torch.onnx.export(
        network.eval(),
        tuple(example.values()),
        path,
        input_names=list(example),
        output_names=outputs,
        dynamic_axes={name: {0: f"{name}_count"} for name in [*example, *outputs]},
        opset_version=20,
        dynamo=False,
    )
