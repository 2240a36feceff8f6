#!/usr/bin/env bash
# The NuGet and Unity packages, installed outside the checkout in each way that the manual gives.
source bindings/csharp/Scripts~/tools.sh
source scripts/lib.sh

need_apt zip zip
need_release

package=bindings/csharp
scripts=$package/Scripts~
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
tarball=com.polyhit.polyhit-$version.tgz
native=$TARGET/native
export NUGET_PACKAGES=$WORK/cache
export GIT_AUTHOR_NAME=CI GIT_AUTHOR_EMAIL=ci@example.invalid GIT_COMMITTER_NAME=CI GIT_COMMITTER_EMAIL=ci@example.invalid

# snippets PAGE [ENGINE] prints the page's C# blocks as one file: the plain ones, or those for an engine.
snippets() { code_blocks "$1" "csharp${2:+ $2}"; }

# promised PAGE prints the comment after each WriteLine, which is what that line prints.
promised() {
    snippets "$1" | sed -n 's|.*Console.WriteLine(.*// ||p'
}

quietly scripts/build-native.sh

echo "-- NuGet: a package for this machine alone"
game=$WORK/Game
mkdir "$WORK/feed"
echo '<configuration><packageSources><clear/><add key="own" value="feed"/></packageSources></configuration>' \
    >"$WORK/nuget.config"

play() {
    quietly dotnet build "$game" -o "$WORK/out" -warnaserror -p:AllowUnsafeBlocks=true
    dotnet "$WORK/out/Game.dll"
}

play_page() {
    snippets "$1" >"$game/Program.cs"
    play >"$WORK/printed"
    promised "$1" | diff - "$WORK/printed"
}

quietly dotnet pack $package/DotNet~/Polyhit -o "$WORK/feed"
quietly dotnet new console --no-restore -o "$game"
quietly dotnet add "$game" package Polyhit --source "$WORK/feed"
play_page docs/languages/csharp.md
play_page $package/DotNet~/Package/README.md

echo "-- NuGet: the package for every platform replaces it, though its version is the same"
quietly $scripts/pack.sh
cp "$TARGET/packages/Polyhit.$version.nupkg" "$WORK/feed"
mapfile -t pages < <(manual . "$RELEASED")
declare -A played
for page in "${pages[@]}"; do
    code=$(snippets "$page")
    [[ $page == */unity.md || -z $code || -n ${played[$code]:-} ]] && continue
    play_page "$page"
    played[$code]=yes
done
for library in win-x64/polyhit.dll linux-{x64,arm64}/libpolyhit.so osx/libpolyhit.dylib; do
    cmp "$native/$library" "$WORK/out/runtimes/${library/\///native/}"
done

echo "-- NuGet: the snippets for other engines, and a build for a Mac"
cp tests/consumers/dotnet-engines/*.cs "$game"
snippets docs/languages/csharp.md godot >"$game/Godot.cs"
snippets docs/languages/csharp.md monogame >"$game/MonoGame.cs"
snippets docs/tasks/hit-side.md farseer >"$game/Farseer.cs"
play
quietly dotnet publish "$game" -r osx-arm64 --no-self-contained -p:UseAppHost=false -o "$WORK/mac"
cmp "$native/osx/libpolyhit.dylib" "$WORK/mac/libpolyhit.dylib"

echo "-- NuGet: a .NET Framework program runs the wrapper's tests on Mono"
install -D -t "$WORK/memory/lib/net472" "$MONO_LIBRARIES"/4.5/System.{Memory,Runtime.CompilerServices.Unsafe}.dll
cp -r tests/consumers/net-framework "$WORK/framework"
mv "$WORK/framework/System.Memory.nuspec" "$WORK/memory"
(cd "$WORK/memory" && zip -qr "$WORK/feed/System.Memory.4.5.4.nupkg" .)
cp $package/DotNet~/Tests/*.cs "$WORK/framework"
quietly dotnet build "$WORK/framework" -c Release -o "$WORK/framework-out" -warnaserror
MALLOC_PERTURB_=165 mono "$WORK/framework-out/Tests.exe"
cmp "$native/win-x64/polyhit.dll" "$WORK/framework-out/polyhit.dll"
cmp "$native/osx/libpolyhit.dylib" "$WORK/framework-out/libpolyhit.dylib"

snippets docs/engines/unity.md >"$WORK/Manual.snippet.cs"
cp tests/consumers/unity/ManualTests.cs "$WORK/ManualTests.snippet.cs"
echo "namespace Released { $(snippets "$RELEASED/docs/unity.md") }" >"$WORK/Released.snippet.cs"
# The last release's README has an example that becomes a method, with Unity's vectors.
snippets "$RELEASED/README.md" | sed -e 's/System.Numerics/UnityEngine/' -e '$a } }' \
    -e '/^using Polyhit;/a static class Readme { public static void Example() {' >"$WORK/Readme.snippet.cs"

# compile_unity PACKAGE PLATFORM_SYMBOL builds into $WORK/player.
compile_unity() {
    quietly dotnet build $package/DotNet~/UnityCheck -o "$WORK/player" \
        -p:UnityPlatform="$2" -p:UnityPackage="$1" -p:Snippets="$WORK"
}

play_unity() {
    [[ -z $($scripts/write-metas.sh "$1") ]] || fail "$1 has assets with no .meta file, which Unity would ignore"
    while read -r meta; do
        [[ -e ${meta%.meta} ]] || fail "$meta has no asset"
    done < <(find "$1" -name '*.meta')
    compile_unity "$1" UNITY_STANDALONE
    LD_LIBRARY_PATH=$1/Plugins/Linux/x86_64 mono "$WORK/player/UnityCheck.dll"
    LD_LIBRARY_PATH=$1/Plugins/Linux/x86_64 mono "$WORK/player/UnityCheck.dll" Readme >"$WORK/printed"
    promised "$RELEASED/README.md" | diff - <(sed '$d' "$WORK/printed")
}

echo "-- Unity: a copy of the folder, as a teammate gets it from the game's repository"
[[ -z $($scripts/write-metas.sh) ]] || fail "commit the .meta files that were just written"
quietly $scripts/install-plugin.sh
git init -q -b main "$WORK/project"
mkdir "$WORK/project/Packages"
cp -r $package "$WORK/project/Packages/com.polyhit.polyhit"
git -C "$WORK/project" -c core.excludesFile= add .
git -C "$WORK/project" commit -q -m "Add polyhit"
git clone -q "$WORK/project" "$WORK/teammate"
play_unity "$WORK/teammate/Packages/com.polyhit.polyhit"

echo "-- Unity: the tarball"
tar -xzf "$TARGET/packages/$tarball" -C "$WORK"
play_unity "$WORK/package"
cmp "$native/win-x64/polyhit.dll" "$WORK/package/Plugins/Windows/x86_64/polyhit.dll"
cmp "$native/osx/libpolyhit.dylib" "$WORK/package/Plugins/OSX/AnyCPU/libpolyhit.dylib"
cmp "$native/linux-x64/libpolyhit.so" "$WORK/package/Plugins/Linux/x86_64/libpolyhit.so"
cmp "$native/linux-arm64/libpolyhit.so" "$WORK/package/Plugins/Linux/ARM64/libpolyhit.so"
compile_unity "$WORK/package" UNITY_IOS
grep -q __Internal "$WORK/player/UnityCheck.dll" || fail "iOS does not link the library statically"

echo "-- Unity: every platform's import settings, on libraries that only hold their platform's name"
# stand_in PLATFORM FILE PAGE_SIZE
stand_in() {
    mkdir -p "$WORK/stand-ins/$1"
    cc -shared -xc - -Wl,-z,max-page-size="$3" -o "$WORK/stand-ins/$1/$2" <<<"char name[] = \"built for $1\";"
}
pack_stand_ins() { $scripts/pack-unity.sh "$WORK/stand-ins" "$WORK/all"; }

refuses "has no libraries" pack_stand_ins
settings=tests/consumers/unity/import-settings.txt
while read -r platform plugin _; do stand_in "$platform" "${plugin##*/}" 16384; done <$settings
quietly pack_stand_ins
tar -xzf "$WORK/all/$tarball" -C "$WORK/all"
for meta in "$WORK"/all/package/Plugins/*/*/*.*.meta; do
    plugin=${meta%.meta}
    printf '%s %s' "$(grep -aoP 'built for \K[a-z0-9-]+' "$plugin")" "${plugin#"$WORK/all/package/"}"
    awk -f tests/consumers/unity/enabled-platforms.awk "$meta"
done | LC_ALL=C sort | diff $settings -
[[ -z $(grep -rh --include='*.meta' ^guid: "$WORK/all/package" | sort | uniq -d) ]] || fail "two assets share a GUID"

stand_in android-x64 libpolyhit.so 4096
refuses "not aligned for Android's 16 KiB pages" pack_stand_ins
rm "$WORK/stand-ins/android-x64/libpolyhit.so"
refuses "android-x64/libpolyhit.so is missing" pack_stand_ins
stand_in amiga libpolyhit.so 4096
refuses "no package has a place for the platform 'amiga'" pack_stand_ins

echo "-- Unity: a git URL, where a second push replaces the first and keeps its commit"
url=file://$WORK/project
quietly $scripts/push-unity-branch.sh "$WORK/all/$tarball" "$url"
quietly $scripts/push-unity-branch.sh "$TARGET/packages/$tarball" "$url"
git clone -q --branch unity "$url" "$WORK/cloned"
[[ $(git -C "$WORK/cloned" rev-list --count HEAD) == 2 ]] || fail "the branch should have the two pushes alone"
diff -r -x .git "$WORK/package" "$WORK/cloned"
play_unity "$WORK/cloned"
