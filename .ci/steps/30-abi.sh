#!/usr/bin/env bash
# Each API but C#'s still honours what is frozen, and each check notices when one does not.
source .ci/lib.sh
source scripts/lib.sh
source scripts/listings.sh

need_apt clang clang
need_python
need_typescript

frozen=tests/abi/polyhit.h
library=$LIBRARY/libpolyhit.so
python scripts/abi.py $frozen include/polyhit.h "$library"
cc -std=c99 -Wall -Wextra -Werror -Itests/abi tests/abi/old_program.c "${LINK[@]}" -o "$WORK/old"
"$WORK/old"

# Checks the frozen header against a copy of itself, edited by a sed script.
edited() {
    sed -E "$1" $frozen >"$WORK/edited.h"
    if cmp -s $frozen "$WORK/edited.h"; then fail "the edit changes nothing: $1"; fi
    python scripts/abi.py $frozen "$WORK/edited.h" "$library"
}

refuses "function ph_polygon_clear is gone" edited 's/ph_polygon_clear\(/ph_polygon_reset(/'
refuses "function ph_hit_side changed" edited 's/float radians, uint32_t/double radians, uint32_t/'
refuses "function ph_hit_side changed" edited 's/normal_x, float normal_y/normal_y, float normal_x/'
refuses "function ph_version changed" edited 's/uint32_t ph_version/uint64_t ph_version/'
refuses "type ph_side changed" edited 's/uint32_t ph_side;/uint8_t ph_side;/'
refuses "constant PH_SIDE_TOP changed" edited 's/PH_SIDE_TOP 4/PH_SIDE_TOP 16/'
refuses "constant PH_ERR_LIMIT is gone" edited '/define PH_ERR_LIMIT/d'
refuses "PH_VERSION went down" edited 's/define PH_VERSION .*/define PH_VERSION 1/'
refuses "offset of ph_transform.xy changed" edited 's/float xy;/float yx;/;t;s/float yx;/float xy;/'
refuses "struct ph_transform changed" edited 's/float yy;/int32_t yy;/'
refuses "size of ph_transform changed" edited 's/^\} ph_transform;/float z; &/'
refuses "alignment of ph_transform changed" edited 's/^\} (ph_transform;)/} __attribute__((packed)) \1/'
quietly edited 's/define PH_VERSION .*/define PH_VERSION 0x7f0000\n#define PH_NEW 1\
typedef struct { int a; } ph_new;\nint ph_new_query(ph_new *);/'

# A library that exports one function, and gets it wrong.
echo 'unsigned ph_hit_side(void) { return 0; }' | cc -shared -x c - -o "$WORK/broken.so"
refuses "function ph_polygon_new is not exported" python scripts/abi.py $frozen $frozen "$WORK/broken.so"
refuses "failed: ph_hit_side" env LD_PRELOAD="$WORK/broken.so" "$WORK/old"

copy=$WORK/copy
fresh_copy() {
    rm -rf "$copy" && mkdir "$copy" && cp -r Cargo.toml Cargo.lock build include src "$copy"
    cp -r --parents bindings/python/{pyproject.toml,python} bindings/js/{*.json,src} "$copy"
}

# edit FILE SED_SCRIPT changes the copy.
edit() {
    sed -E -i.before "$2" "$copy/$1"
    if cmp -s "$copy/$1" "$copy/$1.before"; then fail "the edit changes nothing: $2"; fi
}

# compare LANGUAGE checks the latest listing against the frozen one.
compare() {
    python scripts/listing.py "tests/abi/$1.txt" "$WORK/$1.txt"
}

for language in "${LISTED[@]}"; do
    "list_$language" . >"$WORK/$language.txt"
    compare "$language"
done

# Listing takes seconds, so every break is made in one copy, and each must then be named.
fresh_copy
expected=()
break_cpp() {
    edit "include/polyhit/$1" "$2"
    expected+=(cpp "$3")
}
break_rust() {
    edit "src/$1" "$2"
    expected+=(rust "$3")
}
break_python() {
    edit "bindings/python/$1" "$2"
    expected+=(python "$3")
}
break_js() {
    edit "bindings/js/$1" "$2"
    expected+=(js "$3")
}

break_cpp polygon.hpp 's/ prepare\(\)/ warm_up()/' 'gone: Polygon::prepare()'
break_cpp scene.hpp 's/Body body, float order/Body body, int order/' 'gone: Scene::set_order('
break_cpp scene.hpp 's/Result<float> order/Result<double> order/' 'gone: Scene::order('
break_cpp polygon.hpp 's/Vec2 centre, Vec2 radii/Vec2 radii, Vec2 centre/' 'gone: Polygon::add_ellipse('
break_cpp polygon.hpp 's/ring_count\(\) const/ring_count()/' 'gone: Polygon::ring_count()'
break_cpp hit.hpp 's/^    .*bool began/private:\n&/;s/^    .*bool ended/public:\n&/' 'gone: Hit::began()'
break_cpp result.hpp 's/Error error\(\) const noexcept/Error error() const/' 'Maybe<T>::error() const -> Error lost: noexcept'
break_cpp movement.hpp 's/constexpr bool stands/bool stands/' 'lost: constexpr'
break_cpp list.hpp 's/^    Buffer\(Span/    explicit Buffer(Span/' 'Buffer(Span<T> room) lost: implicit'
break_cpp scene.hpp 's/release\(\) noexcept/release() \& noexcept/' 'lost: on a temporary'
break_cpp queries.hpp 's/float radius = 0/float radius = 1/' 'lost: radius = 0'
break_cpp movement.hpp 's/dry_run = PH_DRY_RUN/dry_run = 1/' 'WalkFlags::dry_run lost: = 64'
break_cpp movement.hpp 's/float max_slope/float step_height/;t;s/float step_height/float max_slope/' 'Gait::max_slope: float lost: field 1'
break_cpp queries.hpp 's/float moment = 0;/& float mass = 0;/' 'Measures: class lost: binds 4 names'
break_cpp span.hpp 's/^class Points \{/& const int fixed_ = 0;/' 'Points: class lost: copy_assignable'
break_cpp result.hpp 's/(class Exception :) public/\1 private/' 'lost: is a std::runtime_error'

break_rust polygon.rs 's/pub fn prepare/pub fn warm_up/' 'gone: Polygon::prepare('
break_rust polygon.rs 's/pub fn begin_hole/pub(crate) fn begin_hole/' 'gone: Polygon::begin_hole('
break_rust lib.rs 's/^pub use locate::/use locate::/' 'gone: Location: enum'
break_rust scene/mod.rs 's/body: Body, order: f32/body: Body, order: f64/' 'gone: Scene::set_order('
break_rust scene/mod.rs 's/(fn body_count.*) usize/\1 u32/' 'gone: Scene::body_count('
break_rust scene/mod.rs 's/layers: u64, mask: u64/mask: u64, layers: u64/' 'gone: Scene::set_filter('
break_rust math/transform.rs 's/pub const fn at/pub fn at/' '-> Transform lost: const'
break_rust query/hit.rs 's/pub edge: u32/pub edge: u64/' 'gone: Hit.edge: u32'
break_rust math/motion.rs 's/pub radians: f32,/& pub spin: f32,/' 'Motion: struct lost: only the fields'
break_rust math/motion.rs '/repr\(C\)/d' 'Motion: struct lost: repr(c)'
break_rust side.rs 's/^    Down,/& Left,/' 'YAxis: enum lost: only the variants'
break_rust error.rs 's/^    Limit,/    TooLarge,/' 'gone: Error::Limit'
break_rust import/sprite/mod.rs 's/(MAX_IMAGE_SIZE: u32 =) .*/\1 9;/' 'MAX_IMAGE_SIZE: u32 lost: ='
break_rust query/hit.rs 's/Debug, Default,/Debug,/' 'gone: Hit: impl std::Default'
break_rust polygon.rs 's/^    is_plain: bool,/& cell: std::cell::Cell<u8>,/' 'Polygon: struct lost: Sync'

init=python/polyhit/__init__.py stubs=python/polyhit/_native.pyi
break_python $stubs 's/def prepare/def warm_up/' 'gone: Polygon.prepare()'
break_python $stubs 's/order: float/depth: float/' 'set_order() -> None lost: order by name'
break_python $stubs 's/center: _Point, radii/radii: _Point, center/' 'lost: center is #1'
break_python $stubs 's/segments: int = 32/segments: int = 16/' 'lost: segments = 32'
break_python $stubs 's/def clear\(self/&, ring: int/' 'clear() -> None lost: takes 0'
break_python $stubs 's/def events\(self/&, *, since: int/' 'lost: needs no keyword'
break_python $stubs 's/gait: Gait \| None/gait: Gait/' 'set_gait() -> None lost: gait: None'
break_python $init 's/TOP = 4/TOP = 16/' 'Side.TOP lost: = 4'
break_python $init 's/StaleBodyError\(LookupError/StaleBodyError(Exception/' 'lost: is a LookupError'
break_python $init 's/^    depth: float/&\n    edge: int/' 'DeepestPoint: class lost: takes 2'
break_python $init '/^    "Ring",/d' 'gone: Ring: class'
break_python pyproject.toml 's/^name = "polyhit"/name = "pyhit"/' 'gone: package polyhit'

break_js src/polygon.ts 's/^  prepare\(/  warmUp(/' 'gone: Polygon.prepare()'
break_js src/polygon.ts 's/^  clear\(/&ring: number/' 'clear() -> this lost: takes 0'
break_js src/polygon.ts 's/minX: number, minY/minY: number, minX/' 'lost: #1 minX'
break_js src/polygon.ts 's/Union = .*/Union = 7,/' 'Operation.Union lost: = 0'
break_js src/scene.ts 's|/\*\* The earliest added|/** @internal|' 'gone: Scene.bodies()'
break_js src/scene.ts 's/maxDistance\?:/reach?:/' 'gone: Scene.closest(options).maxDistance'
break_js src/options.ts 's/triggers\?:/sensors?:/' 'gone: WalkOptions.triggers'
break_js src/sprite.ts 's/^  readonly height.*/& depth: number;/' 'Pixels: input lost: needs'
break_js src/errors.ts '/\| "limit"/d' 'ErrorCode: type lost: "limit"'
break_js src/api.ts 's/ Operation,/ type Operation,/' 'Operation: export lost: at run time'
break_js src/browser.ts 's/export \*/export { Polygon }/' 'browser.js lost: has every name'
break_js package.json 's/"name": "polyhit"/"name": "polyhit-js"/' 'gone: package polyhit'

for language in "${LISTED[@]}"; do "list_$language" "$copy" >"$WORK/$language.txt"; done
for ((i = 0; i < ${#expected[@]}; i += 2)); do
    refuses "${expected[i + 1]}" compare "${expected[i]}"
done

fresh_copy
edit include/polyhit/scene.hpp 's/^    Scene\(\) .*/& void added(); void remove(Body, int);/'
edit include/polyhit/movement.hpp 's/dry_run = PH_DRY_RUN,/& added = 1 << 30,/'
edit include/polyhit/polygon.hpp 's/(island\(std::size_t index)\)/\1 = 0)/'
edit src/polygon.rs 's/pub fn radius/pub fn added() {} pub const fn radius/'
edit src/query/hit.rs 's/pub edge: u32,/& pub added: u32,/'
edit src/error.rs 's/^    Limit,/& Added,/'
edit bindings/python/$stubs 's/def clear\(self/&, added: int = 0/;s/order: float/& | None = None/'
edit bindings/python/$init 's/^    depth: float/&\n    edge: int = 0/;s/^    UNION = 0/&\n    XOR = 3/'
edit bindings/js/src/polygon.ts 's/^  clear\(/&added = 0/;s/^  isLine: boolean;/& area: number;/'
edit bindings/js/src/options.ts 's/dryRun\?: boolean;/& quick?: boolean;/'
edit bindings/js/src/errors.ts 's/\| "limit"/& | "busy"/'
for language in "${LISTED[@]}"; do
    "list_$language" "$copy" >"$WORK/$language.txt"
    grep -q added "$WORK/$language.txt" || fail "the $language listing lacks the additions"
    quietly compare "$language"
done

echo '{"format_version": 1}' >"$WORK/ancient.json"
refuses "does not know" python scripts/list_rust.py "$WORK/ancient.json"
echo "ABI: every deliberate break is caught, and additions pass"
