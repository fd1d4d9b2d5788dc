"""Rebuilds the built-in language model: `python -m training.encoder CORPORA`."""

import os

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # before the exporter imports ONNX Runtime
