# PyInstaller's recipe, the same on every platform. Run it through build.py.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules, copy_metadata

from narrviz import __version__

sys.path.insert(0, SPECPATH)
from licences import write_licences

here, work = Path(SPECPATH), Path(workpath)
root, icon = here.parent, str(work.parent / "icon.png")

analysis = Analysis(
    [str(here / "entry.py")],
    pathex=[str(root)],
    hiddenimports=collect_submodules("narrviz"),
    datas=[
        (str(root / "resources"), "narrviz/resources"),
        (str(root / "docs"), "narrviz/docs"),
        (str(root / "narrviz/export/templates"), "narrviz/export/templates"),
        *(data for name in ("numpy", "scipy", "onnxruntime") for data in copy_metadata(name)),
    ],
    # spaCy pipelines and Dask are for those who have Python; readline is GPL.
    excludes=["spacy", "dask", "distributed", "pandas", "matplotlib", "tkinter", "readline", "PIL", "pytest", "mypy", "sympy"],
)
# This start-up hook imports pygraphviz, whose own libxcb crashes Qt's. Only Graphviz's child needs it.
analysis.scripts = [script for script in analysis.scripts if "pygraphviz" not in script[0]]
write_licences([source for _, source, _ in (*analysis.pure, *analysis.binaries)], work.parent)

code = PYZ(analysis.pure)
programs = [
    EXE(code, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=None if sys.platform == "linux" else icon)
    # A Windows program either has a console or lacks one.
    for name, console in ([("narrviz", False), ("narrviz-cli", True)] if sys.platform == "win32" else [("narrviz", False)])
]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="narrviz")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="narrviz.app",
        icon=icon,
        version=__version__,
        bundle_identifier="narrviz",
        info_plist={
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {"CFBundleTypeExtensions": ["narrviz"], "CFBundleTypeName": "narrviz project", "CFBundleTypeRole": "Editor", "LSHandlerRank": "Owner"},
                {"CFBundleTypeExtensions": ["fountain", "fdx", "txt", "pdf", "docx", "epub"], "CFBundleTypeName": "Story", "CFBundleTypeRole": "Viewer", "LSHandlerRank": "Alternate"},
            ],
        },
    )
