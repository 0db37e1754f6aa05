# shellcheck shell=bash
# Installs what bindings/test needs on Debian, beside Rust, Node and micromamba. That sources it.

debs=(chromium cmake cppcheck imagemagick libgl1-mesa-dri libsdl2-dev love lua-check luajit make pkg-config
    valgrind xdotool xvfb)
if [ "$(dpkg-query -W -f '${db:Status-Status}\n' "${debs[@]}" 2>/dev/null | grep -cx installed)" != "${#debs[@]}" ]; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${debs[@]}"
fi

# The SDK of .NET 8 has the reference assemblies of .NET Standard 2.1, which later ones download.
tools="${XDG_CACHE_HOME:-$HOME/.cache}/hitscope/tools"
[ -x "$tools/bin/wasm-opt" ] ||
    micromamba create --yes --quiet --prefix "$tools" --channel conda-forge dotnet-sdk=8 lua-language-server 'binaryen>=121'
export DOTNET_ROOT="$tools/lib/dotnet" DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
export PATH="$DOTNET_ROOT:$tools/bin:$PATH"
