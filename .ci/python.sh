# shellcheck shell=bash
# Exports TICKLAKE_PYTHON, a Python with delta-rs and Polars, for the tests of the `engines` profile.

python_packages=(python=3.12 deltalake=1.5.0 polars=1.44 pyarrow=25 pandas=3)

find_python() {
  [ -z "${TICKLAKE_PYTHON:-}" ] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "There is no micromamba to install delta-rs and Polars with, so python3 has to have them." >&2
    return 0
  fi
  local prefix
  prefix=${XDG_CACHE_HOME:-$HOME/.cache}/ticklake/python-$(cksum <<<"${python_packages[*]}" | cut -d' ' -f1)
  if [ ! -x "$prefix/bin/python" ]; then
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "${python_packages[@]}"
  fi
  export TICKLAKE_PYTHON=$prefix/bin/python
}
