# shellcheck shell=bash
# Exports TICKLAKE_PYTHON, a Python with delta-rs and Polars, and TICKLAKE_PYICEBERG, one with PyIceberg.

python_packages=(python=3.12 deltalake=1.5.0 polars=1.44 pyarrow=25 pandas=3)
# A Python of its own, so that PyIceberg and delta-rs need not be built for the same version.
pyiceberg_packages=(python=3.13 pyiceberg=0.11.1 pyarrow=25)

find_python() {
  export_python TICKLAKE_PYTHON "${python_packages[@]}"
  export_python TICKLAKE_PYICEBERG "${pyiceberg_packages[@]}"
}

# export_python VARIABLE PACKAGE...: unless the variable is set, makes it name a Python with these packages.
export_python() {
  local variable=$1 prefix
  shift
  [ -z "${!variable:-}" ] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "There is no micromamba to install $* with. Set $variable to a Python that has them." >&2
    return 0
  fi
  prefix=${XDG_CACHE_HOME:-$HOME/.cache}/ticklake/python-$(cksum <<<"$*" | cut -d' ' -f1)
  if [ ! -x "$prefix/bin/python" ]; then
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@"
  fi
  export "$variable=$prefix/bin/python"
}
