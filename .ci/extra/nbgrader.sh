# The source notebook, through the real nbgrader. It gets an environment of its own, because it
# adds extensions to any JupyterLab that it is installed beside.
peer=$(mktemp -d)
trap 'rm -rf "$peer"' EXIT
python -m venv "$peer"
"$peer/bin/python" -m pip install --quiet --disable-pip-version-check "nbgrader>=0.9.5"
GAMEKIT_NBGRADER="$peer/bin/nbgrader" python -m pytest -q tests/assignments/with_nbgrader.py
