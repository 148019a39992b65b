/* The real program in a real window, worked with xdotool and judged by its pixels. */
#include "samples.h"
#include "scratch.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { VERMILION = 0xD55E00, GREEN = 0x009E73, DECK = 0xBFA381, CHOSEN = 0x2C5C86 };
enum { WATER_WIDTH = 992, WATER_HEIGHT = 676, MAX_TRIES = 600 };

static Display *display;
static pid_t program;

struct spot {
    int x, y, count;
};

static void nap(void) {
    nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
}

/* Waits as long as a loaded machine could need. */
#define EVENTUALLY(condition)                                                                      \
    for (int tries = 0; !(condition); tries++, nap()) {                                            \
        require(tries < MAX_TRIES, "never true: %s", #condition);                                  \
    }

#define XDOTOOL(...) assert_int_equal(RUN("xdotool", __VA_ARGS__), 0)

static void point_at(int x, int y) {
    char words[2][16];
    snprintf(words[0], sizeof words[0], "%d", x);
    snprintf(words[1], sizeof words[1], "%d", y);
    XDOTOOL("mousemove", words[0], words[1]);
}

/* The middle of the pixels of exactly one colour within `reach` of a place. The window fills the
 * screen. */
static struct spot find_color(unsigned long color, struct spot near, int reach) {
    XImage *image = XGetImage(display, DefaultRootWindow(display), 0, 0, WATER_WIDTH, WATER_HEIGHT,
                              AllPlanes, ZPixmap);
    require(image, "cannot read the screen");
    struct spot sum = {0};
    for (int y = 0; y < WATER_HEIGHT; y++) {
        for (int x = 0; x < WATER_WIDTH; x++) {
            if (abs(x - near.x) < reach && abs(y - near.y) < reach &&
                (XGetPixel(image, x, y) & 0xffffff) == color) {
                sum = (struct spot){sum.x + x, sum.y + y, sum.count + 1};
            }
        }
    }
    XDestroyImage(image);
    return sum.count ? (struct spot){sum.x / sum.count, sum.y / sum.count, sum.count} : sum;
}

static struct spot find_ship(void) {
    return find_color(DECK, (struct spot){0}, WATER_WIDTH);
}

static bool is_titled(const char *pattern) {
    return RUN("xdotool", "search", "--name", pattern) == 0;
}

/* With no renderer named, the program chooses. */
static void set_environment(const char *renderer) {
    char folder[256];
    require(getcwd(folder, sizeof folder), "no working folder");
    setenv("XDG_DATA_HOME", folder, 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    unsetenv("SDL_RENDER_DRIVER");
    if (renderer) {
        setenv("SDL_RENDER_DRIVER", renderer, 1);
    }
    /* Mesa and Xlib keep memory until exit. */
    setenv("ASAN_OPTIONS", "detect_leaks=0", 1);
}

static void launch(const char *renderer) {
    set_environment(renderer);
    program = start_program((const char *const[]){PROGRAM, "my scene.json", "--set", "speed=2",
                                                  "--set", "targets=[]", NULL});
    EVENTUALLY(find_ship().count > 50 && is_titled("my scene.json"))
    XDOTOOL("search", "--name", "my scene.json", "windowfocus", "--sync");
}

static void quit(void) {
    XDOTOOL("key", "ctrl+q");
    assert_int_equal(wait_for_program(program), 0);
    program = 0;
}

static bool ship_has_left(struct spot start, struct spot way) {
    const struct spot ship = find_ship();
    const int ahead = (ship.x - start.x) * way.x + (ship.y - start.y) * way.y;
    const int aside = (ship.x - start.x) * way.y - (ship.y - start.y) * way.x;
    return ahead > 8 && ahead < 200 && abs(aside) < 4;
}

static bool battery_is_lit(struct spot side, unsigned long color) {
    const struct spot ship = find_ship();
    const struct spot battery = find_color(color, ship, 45);
    return battery.count > 15 &&
           (battery.x - ship.x) * side.x + (battery.y - ship.y) * side.y > 5 &&
           find_color(color == GREEN ? VERMILION : GREEN, ship, 45).count == 0;
}

static void sail_and_fire(struct spot way) {
    const struct spot start = {500 - 130 * way.x, 350 - 130 * way.y};
    point_at(start.x, start.y);
    XDOTOOL("mousedown", "1");
    for (int step = 1; step <= 6; step++) {
        point_at(start.x + 50 * step * way.x, start.y + 50 * step * way.y);
    }
    XDOTOOL("mouseup", "1");
    EVENTUALLY(ship_has_left(start, way))
    XDOTOOL("key", "space");
    for (int port = 0; port < 2; port++) {
        /* Facing screen-right, (1, 0), port is up the screen, (0, -1). */
        const struct spot side = port ? (struct spot){way.y, -way.x} : (struct spot){-way.y, way.x};
        const struct spot ship = find_ship();
        point_at(ship.x + 150 * side.x, ship.y + 150 * side.y);
        XDOTOOL("click", "1");
        EVENTUALLY(battery_is_lit(side, port ? VERMILION : GREEN))
        XDOTOOL("click", "3");
    }
}

static void sail_every_way(const char *renderer) {
    static const struct spot WAYS[] = {{1, 0}, {0, -1}, {-1, 0}, {0, 1}};
    launch(renderer);
    for (size_t i = 0; i < LENGTH_OF(WAYS); i++) {
        sail_and_fire(WAYS[i]);
    }
    quit();
}

TEST(the_battery_on_the_clicked_side_is_lit_on_opengl) {
    sail_every_way("opengl");
}

TEST(the_battery_on_the_clicked_side_is_lit_in_software) {
    sail_every_way("software");
}

TEST(work_outlives_a_kill_and_saves) {
    launch("opengl");
    XDOTOOL("key", "f");
    EVENTUALLY(count_files("broadside/unsaved-*/*.json") == 1)
    kill(program, SIGKILL);
    wait_for_program(program);
    EVENTUALLY(find_ship().count == 0)
    launch(NULL);
    const struct spot restore = find_color(CHOSEN, (struct spot){0}, WATER_HEIGHT);
    point_at(restore.x, restore.y);
    XDOTOOL("click", "1", "key", "ctrl+s");
    EVENTUALLY(is_titled("^my scene.json"))
    assert_contains(text_of("my scene.json"), "\"tangents\": \"fit\"");
    quit();
    assert_int_equal(count_files("broadside/*"), 0);
}

static bool is_saved_with(const char *text) {
    return count_files("my scene.json") == 1 && strstr(text_of("my scene.json"), text);
}

/* By X's key codes: 41 is where a US keyboard has F, 35 has ], 52 Z, 39 S, and 47 a semicolon. */
TEST(shortcuts_go_by_place_only_where_the_layout_has_no_latin_letters) {
    static const char *const LAYOUTS[] = {"ru", "gr", "il"};
    if (!is_linux_program()) {
        /* Under these layouts Wine makes up scan codes, so a key's place never arrives. */
        skip();
    }
    launch("software");
    for (int i = 0; i < 3; i++) {
        assert_int_equal(RUN("setxkbmap", LAYOUTS[i]), 0);
        char waypoints[32];
        snprintf(waypoints, sizeof waypoints, "\"max_waypoints\": %d", 4 + i);
        XDOTOOL("key", "--delay", "60", "41", "35", "35", "ctrl+52", "ctrl+39");
        EVENTUALLY(is_saved_with(waypoints))
        assert_true(is_saved_with(i % 2 ? "\"chain\"" : "\"fit\""));
    }
    /* Dvorak has F at 29 and S at 47, and nothing of ours at 41. */
    assert_int_equal(RUN("setxkbmap", "us", "-variant", "dvorak"), 0);
    XDOTOOL("key", "--delay", "60", "41", "29", "ctrl+47");
    EVENTUALLY(is_saved_with("\"chain\""))
    assert_int_equal(RUN("setxkbmap", "us"), 0);
    quit();
}

TEST(a_drag_goes_on_past_the_edge_of_the_window) {
    setenv("SDL_MOUSE_AUTO_CAPTURE", "0", 1);
    launch(NULL);
    XDOTOOL("search", "--name", "my scene.json", "windowmove", "--sync", "300", "0");
    XDOTOOL("mousemove", "500", "620", "mousedown", "1", "mousemove", "400", "620", "sleep", "1",
            "mousemove", "200", "620", "sleep", "0.3", "mousemove", "100", "620", "sleep", "0.3",
            "mouseup", "1", "mousemove", "500", "620", "key", "ctrl+s");
    EVENTUALLY(is_saved_with("\"points\""))
    const char *points = strchr(strstr(text_of("my scene.json"), "\"points\""), '[') + 1;
    const char *first = strchr(points, '[') + 1;
    const double start = strtod(first, NULL);
    const double hundred_pixels = strtod(strchr(first, '[') + 1, NULL) - start;
    assert_near((strtod(strrchr(first, '[') + 1, NULL) - start) / hundred_pixels, 4, 0.01);
    quit();
    unsetenv("SDL_MOUSE_AUTO_CAPTURE");
}

/* Only the sheet that asks for columns has a chosen button over the water. */
TEST(a_log_with_only_some_names_of_its_own_starts_on_the_sheet_of_columns) {
    put_text("game.csv", "x,z,hx,hz,enemy_x,enemy_z,side\n0,0,0,1,9,5,right\n0,1,0,1,9,5,right\n");
    set_environment(NULL);
    program = start_program((const char *const[]){PROGRAM, "game.csv", NULL});
    EVENTUALLY(find_color(CHOSEN, (struct spot){0}, WATER_WIDTH).count > 1000)
    XDOTOOL("search", "--name", "Broadside", "windowfocus", "--sync");
    quit();
}

static int leave(void **state) {
    if (program > 0) {
        kill(program, SIGKILL);
        wait_for_program(program);
    }
    program = 0;
    return scratch_leave(state);
}

#define WINDOW_TEST(name) cmocka_unit_test_setup_teardown(name, scratch_enter, leave)

int main(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(the_battery_on_the_clicked_side_is_lit_on_opengl),
        WINDOW_TEST(the_battery_on_the_clicked_side_is_lit_in_software),
        WINDOW_TEST(work_outlives_a_kill_and_saves),
        WINDOW_TEST(shortcuts_go_by_place_only_where_the_layout_has_no_latin_letters),
        WINDOW_TEST(a_drag_goes_on_past_the_edge_of_the_window),
        WINDOW_TEST(a_log_with_only_some_names_of_its_own_starts_on_the_sheet_of_columns),
    };
    display = XOpenDisplay(NULL);
    if (!display) {
        fputs("This test needs an X display of 1280 by 720 to itself; ctest starts one.\n", stderr);
        return EXIT_FAILURE;
    }
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    XCloseDisplay(display);
    return failures;
}
