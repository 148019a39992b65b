#include "allocations.h"
#include "check.h"

enum { POINTS = 1500, WAYPOINTS = 40, MAX_BLOCKS = 1024 };

/* A game's allocator at its least forgiving: it hands out dirty memory, never the same twice, and
 * wants each block back with its size. */
static struct arena {
    _Alignas(16) unsigned char bytes[1 << 24];
    size_t used, made, live, refused_at;
    struct {
        void *memory;
        size_t size;
    } blocks[MAX_BLOCKS];
} arena;

static void *take(void *context, size_t size) {
    struct arena *from = context;
    require(size > 0 && size <= sizeof from->bytes - from->used && from->made < MAX_BLOCKS,
            "no room for %zu bytes", size);
    const size_t block = from->made++;
    if (block == from->refused_at) {
        return NULL;
    }
    from->blocks[block].memory = memset(from->bytes + from->used, 0xa5, size);
    from->blocks[block].size = size;
    from->used += (size + 15) / 16 * 16;
    from->live++;
    return from->blocks[block].memory;
}

static void give_back(void *context, void *memory, size_t size) {
    struct arena *to = context;
    size_t block = 0;
    while (block < to->made && to->blocks[block].memory != memory) {
        block++;
    }
    require(memory && block < to->made, "a block that is not out came back");
    assert_int_equal(size, to->blocks[block].size);
    memset(memory, 0x5a, size);
    to->blocks[block].memory = NULL;
    to->live--;
}

static void use_arena(size_t refused_at) {
    arena.used = arena.made = arena.live = 0;
    arena.refused_at = refused_at;
    memset(arena.blocks, 0, sizeof arena.blocks);
    assert_ok(keel_set_allocator(&(keel_allocator){take, give_back, &arena}));
}

static int use_malloc(__attribute__((unused)) void **state) {
    return keel_set_allocator(NULL) != KEEL_OK;
}

/* Goes through every stage that allocates. */
static keel_status plan_and_sail(keel_pose *pose) {
    static vec3s stroke[POINTS];
    wandering_stroke(&(uint64_t){4}, stroke, POINTS);
    keel_plan_options options = keel_plan_default();
    options.simplify.max_waypoints = WAYPOINTS;
    options.tangents = KEEL_TANGENTS_FIT;
    options.jitter = 0.5;
    options.turn_radius = 30;
    const keel_sailing sailing = {.speed = 10, .at_end = KEEL_END_PINGPONG, .turn_radius = 30};
    keel_plan *plan = NULL;
    keel_passage *passage = NULL;
    keel_motion motion = {0};
    keel_status status = keel_plan_create(stroke, POINTS, options, &plan);
    if (status == KEEL_OK) {
        status = keel_passage_create(plan->route, sailing, &passage);
    }
    if (status == KEEL_OK) {
        status = keel_passage_at(passage, 5, &motion);
    }
    *pose = motion.pose;
    keel_passage_destroy(passage);
    keel_plan_destroy(plan);
    return status;
}

TEST(a_supplied_allocator_serves_every_call_and_changes_no_result) {
    keel_pose expected;
    keel_pose actual;
    assert_ok(plan_and_sail(&expected));
    use_arena(SIZE_MAX);
    const size_t from_malloc = allocations_made();
    assert_ok(plan_and_sail(&actual));
    assert_int_equal(allocations_made(), from_malloc);
    assert_true(arena.made > 5);
    assert_int_equal(arena.live, 0);
    assert_memory_equal(&actual, &expected, sizeof actual);
}

TEST(each_refusal_is_an_error_and_leaks_nothing) {
    keel_pose pose;
    use_arena(SIZE_MAX);
    assert_ok(plan_and_sail(&pose));
    for (size_t block = arena.made; block-- > 0;) {
        use_arena(block);
        assert_int_equal(plan_and_sail(&pose), KEEL_ERROR_NO_MEMORY);
        assert_int_equal(arena.live, 0);
    }
}

TEST(half_an_allocator_is_refused_and_null_goes_back_to_malloc) {
    keel_pose pose;
    use_arena(0);
    assert_int_equal(keel_set_allocator(&(keel_allocator){take}), KEEL_ERROR_ARGUMENT);
    assert_int_equal(keel_set_allocator(&(keel_allocator){NULL, give_back}), KEEL_ERROR_ARGUMENT);
    assert_int_equal(plan_and_sail(&pose), KEEL_ERROR_NO_MEMORY);
    use_arena(0);
    assert_ok(keel_set_allocator(NULL));
    assert_ok(plan_and_sail(&pose));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_supplied_allocator_serves_every_call_and_changes_no_result,
                                  use_malloc),
        cmocka_unit_test_teardown(each_refusal_is_an_error_and_leaks_nothing, use_malloc),
        cmocka_unit_test_teardown(half_an_allocator_is_refused_and_null_goes_back_to_malloc,
                                  use_malloc),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
