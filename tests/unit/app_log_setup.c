/* Logs, tables and Godot scenes in the window, with no command line to say how they are read. */
#include "driver.h"
#include "files.h"
#include "fleet.h"

#define REPLAY (app->workspace.log.replay)
#define ROUTE (SCENE.units[scene_ship(&SCENE, 0)].course)

static const char OWN_NAMES[] = "time,ship_id,target_id,a,b,c,angle,EnemyX,EnemyY,EnemyZ,fire_side";

/* With no line that names its axes, and with `header` in place of its own if that is not NULL. */
static void put_fleet(const char *name, struct fleet fleet, const char *header) {
    FILE *log = open_by_name(name, "w");
    fleet.frames = fleet.frames ? fleet.frames : 150;
    fleet.decimals = 3;
    play_fleet(log, &fleet);
    fclose(log);
    char *text = strdup(text_of(name));
    const char *own = strstr(text, "time,");
    log = open_by_name(name, "w");
    fprintf(log, "%s%s", header ? header : "", header ? strchr(own, '\n') : own);
    fclose(log);
    free(text);
}

static const char *caption(void) {
    pass_time(0);
    return app->ui.notices.caption.text;
}

/* Whether any text on show has this in it. */
static bool shows(const char *part) {
    pass_time(0);
    for (size_t i = 0; i < app->ui.widgets.count; i++) {
        const struct widget *widget = &app->ui.widgets.at[i];
        const char *texts[] = {widget->label.text, widget->value.text, widget->paragraph,
                               widget->tip};
        for (size_t k = 0; k < LENGTH_OF(texts); k++) {
            if (texts[k] && strstr(texts[k], part)) {
                return true;
            }
        }
    }
    return false;
}

TEST(a_log_that_names_no_axes_asks_for_its_engine_and_no_other_file_inherits_it) {
    put_fleet("game.log", (struct fleet){GODOT, SLIP_MIRRORED, .ships = 1}, NULL);
    drop_file("game.log");
    assert_true(shows("Which engine wrote it?") && !REPLAY);
    click_widget("Godot 3D");
    assert_contains(caption(), "Axes: Godot 3D. Diagnosis: mirrored.");
    assert_true(shows("h.x * d.z - h.z * d.x < 0") && !shows("--") && !shows("h.east"));

    put_text("track.csv", "x,z\n0,0\n30,40\n");
    drop_file("track.csv");
    assert_ground(ROUTE.points[1], 30, 40, 0);
    assert_contains(MESSAGE, "east is x, north is z, in metres (Unity)");
}

TEST(a_clean_verdict_keeps_its_caveat_and_a_row_is_in_the_games_own_numbers) {
    put_text("game.csv", "x,y,hx,hy,tx,ty,side\n1200.00,-700.00,1.00,0.00,5000.00,300.00,right\n");
    drop_file("game.csv");
    click_widget("Unreal");
    assert_contains(
        caption(),
        "No fault in 1 row. Axes: Unreal. Checked sides only. Never tried: headings NE, E,");
    assert_ground(REPLAY->rows[0].unit.position, -7, 12, 1e-6);
    assert_string_equal(find_widget("Unit x, y")->value.text, "1200, −700.0");
    assert_string_equal(find_widget("H.X * D.Y - H.Y * D.X")->value.text, "+1000");
}

TEST(a_log_that_cannot_be_judged_says_why_and_names_no_option) {
    put_text("flat.csv",
             "x,y,z,hx,hy,hz,tx,ty,tz,side\n0.0,1,0,0.0,1,0,9.0,0,0,R\n0,2,0,0,1,0,9,0,0,R\n");
    drop_file("flat.csv");
    click_widget("Unity");
    assert_true(shows("choose Unity 2D") && !shows("--") && !REPLAY);
    click_widget("Unity 2D");
    click_widget("Check it");
    assert_contains(caption(), "No fault in 2 rows.");
}

/* Swipes the sheet until the button of a column is in sight. */
static SDL_FRect role_button(int column) {
    for (int swipes = 0; swipes < 30; swipes++) {
        pass_time(1);
        for (size_t i = 0; i < app->ui.widgets.count; i++) {
            const struct widget *widget = &app->ui.widgets.at[i];
            if (widget->command.action == DO_PICK_COLUMN &&
                widget->command.DO_PICK_COLUMN == column) {
                return widget->box;
            }
        }
        const vec2s middle = rect_center(app->viewer.layout.window);
        swipe(xy(middle.x - 60, middle.y + 30), xy(middle.x - 60, middle.y - 30));
    }
    require(false, "column %d is out of reach", column);
    return (SDL_FRect){0};
}

static void tap_role(enum log_column role) {
    for (int swipes = 0; swipes < 9; swipes++) {
        pass_time(1);
        for (size_t i = 0; i < app->ui.widgets.count; i++) {
            const struct widget *widget = &app->ui.widgets.at[i];
            if (widget->command.action == DO_PICK_ROLE && widget->command.DO_PICK_ROLE == role) {
                assert_true(widget->box.w >= 40 && widget->box.h >= 36);
                tap(rect_center(widget->box));
                return;
            }
        }
        const vec2s middle = rect_center(app->viewer.layout.window);
        swipe(xy(middle.x, middle.y + 30), xy(middle.x, middle.y - 30));
    }
    require(false, "role %d is out of reach", role);
}

TEST(a_finger_goes_from_a_games_own_names_to_its_cure) {
    static const int SCREENS[][2] = {{390, 844}, {844, 390}, {820, 1180}};
    static const enum log_column ROLES[] = {COLUMN_X, COLUMN_Y, COLUMN_Z, COLUMN_YAW};
    for (size_t i = 0; i < LENGTH_OF(SCREENS); i++) {
        use_device(SCREENS[i][0], SCREENS[i][1]);
        open_example(1);
        memset(app->ui.setup.answers, 0, ANSWERS_SIZE);
        put_text("log-answers.txt", "");
        put_fleet("game.csv", (struct fleet){GODOT, SLIP_DEGREES_AS_RADIANS, BY_YAW, .ships = 3},
                  OWN_NAMES);
        drop_file("game.csv");
        assert_true(shows("0.00  ·  0.00") && shows("Pick the position's columns."));
        tap_widget("Godot 3D");
        for (int column = 0; column < 4; column++) {
            tap(rect_center(role_button(3 + column)));
            tap_role(ROLES[column]);
        }
        tap_widget("Check it");
        assert_contains(caption(), "Diagnosis: degrees_as_radians.");
        find_setting("TO FIX IT");
        assert_true(shows("deg_to_rad"));
        const size_t other = REPLAY->ranking[2];
        tap(rect_center(find_setting(REPLAY->report.units[other].id)));
        assert_int_equal(REPLAY->shown, other);
    }
}

TEST(an_unknown_name_for_the_answer_alone_is_asked_about) {
    put_text("game.csv", "x,z,hx,hz,tx,tz,fire_side\n0.0,0,0.0,1,9.0,0,left\n0,5,0,1,9,0,left\n");
    drop_file("game.csv");
    click_widget("Check it");
    assert_true(shows("A check needs the engine.") && !REPLAY);
    click_widget("Unity");
    click_widget("Check it");
    assert_contains(caption(), "Wrong in 2 of 2 rows.");

    /* The same file again is offered the same answers. */
    drop_file("game.csv");
    click_widget("Check it");
    assert_int_equal(app->ui.sheet, SHEET_NONE);
}

TEST(own_names_are_asked_for_once_and_then_offered_again) {
    static const char *const LOGS[][2] = {
        {"game.csv", "x,z,angle,ex,ez,guns\n0.0,0,40.0,90.0,0,1\n3,4,40,-90,0,0\n"},
        {"game.json", "[{\"px\":0.0,\"pz\":0,\"a\":40.0,\"ex\":90.0,\"ez\":0,\"guns\":true},\n"
                      "{\"px\":3,\"pz\":4,\"a\":40,\"ex\":-90,\"ez\":0,\"guns\":false}]"}};
    static const enum log_column ROLES[] = {COLUMN_YAW, COLUMN_TX, COLUMN_TX + 2, COLUMN_IS_LEFT};
    use_device(820, 1180);
    for (size_t i = 0; i < LENGTH_OF(LOGS); i++) {
        put_text(LOGS[i][0], LOGS[i][1]);
        drop_file(LOGS[i][0]);
        tap_widget("Unity");
        for (int column = 0; column < 4; column++) {
            tap(rect_center(role_button(2 + column)));
            tap_role(ROLES[column]);
        }
        tap_widget("Check it");
        assert_contains(caption(), "Wrong in 2 of 2 rows.");
    }
    /* Under another name, after other work; and then as in a later run, from the file alone. */
    put_text("game (1).csv", "x,z,angle,ex,ez,guns,hp\n0.0,0,40.0,90.0,0,0,9\n3,4,40,-90,0,1,9\n");
    for (int run = 0; run < 2; run++) {
        open_example(1);
        drop_file("game (1).csv");
        tap_widget("Check it");
        assert_contains(caption(), "No fault in 2 rows. Axes: Unity.");
        memset(app->ui.setup.answers, 0, ANSWERS_SIZE);
    }
    put_text("other.csv", "x,z,angle,ex,fz,guns\n0.0,0,40.0,90.0,0,0\n3,4,40,-90,0,1\n");
    drop_file("other.csv");
    assert_true(shows("A check needs a heading."));
}

TEST(a_file_with_no_whole_row_gives_its_true_cause) {
    static const char *const FILES[][2] = {{"x,z,hx,hz,tx,tz,side\n", "no whole row"},
                                           {"# axes: godot\nx,z,yaw,tx,tz,is_left", "no whole row"},
                                           {"east,north,angle,ex,ez,port\n", "no whole row"},
                                           {"\x89PNG\r\n\x1a\n....IHDR", "a PNG picture"}};
    for (size_t i = 0; i < LENGTH_OF(FILES); i++) {
        put_text("game.csv", FILES[i][0]);
        drop_file("game.csv");
        assert_int_equal(app->ui.sheet, SHEET_NONE);
        assert_contains(MESSAGE, FILES[i][1]);
    }
}

TEST(a_fleet_is_listed_by_wrong_rows_and_each_ship_has_its_own_track) {
    FILE *log = open_by_name("fleet.csv", "w");
    fputs("# axes: unity\ntime,unit_id,x,z,yaw,tx,tz,is_left\n", log);
    /* One ship's rows after another's. Each sets off a second later, and has more rows wrong. */
    for (int row = 0; row < 30; row++) {
        const int ship = row / 10;
        fprintf(log, "%d.0,%c,%d.00,%d.00,0.00,500.00,0.00,%d\n", ship + row % 10, 'A' + ship,
                60 * ship, 10 * (row % 10), row % 10 < ship);
    }
    fclose(log);
    drop_file("fleet.csv");
    press_key(SDLK_SPACE, 0);
    assert_true(box_of("C").y < box_of("B").y && box_of("B").y < box_of("A").y);
    assert_string_equal(find_widget("C")->value.text, "2 of 10");
    assert_near(REPLAY->report.pacing.fastest, 10, 0.01);
    seek((int64_t)5 * TICKS_PER_SECOND);
    pass_time(2);
    assert_ground(moment_pose(&MOMENT, scene_ship(&SCENE, 0)).position, 120, 30, 1e-4);
    click_widget("A");
    pass_time(2);
    assert_ground(moment_pose(&MOMENT, scene_ship(&SCENE, 0)).position, 0, 50, 1e-4);
    click_at(on_screen((vec3s){{60, 0, 40}}), LEFT);
    assert_true(find_widget("B")->on && find_widget("ROW 15"));
}

/* The target is at the origin, so d = -p. The second ship has its sides swapped. */
static void put_two_ships(char second_id) {
    FILE *log = open_by_name("fleet.csv", "w");
    fputs("unit_id,x,z,yaw,tx,tz,is_left\n", log);
    for (int row = 0; row < 160; row++) {
        const int ship = row % 2;
        const double yaw = 4.5 * row + 10;
        const double x = 90 * sin(row / 9.0);
        const double z = 90 * cos(row / 7.0);
        const bool is_left = x * cos(yaw * GLM_PI / 180) > z * sin(yaw * GLM_PI / 180);
        fprintf(log, "%c,%f,%f,%f,0.000,0.000,%d\n", ship ? second_id : 'A', x, z, yaw,
                is_left != ship);
    }
    fclose(log);
}

TEST(one_bad_ship_of_a_fleet_is_named) {
    put_two_ships('B');
    drop_file("fleet.csv");
    click_widget("Unity");
    assert_contains(caption(), "Wrong in 80 of 160 rows. Axes: Unity. Diagnosis: mirrored");
    assert_contains(caption(), "It shows in unit B.");
    put_two_ships('C');
    drop_file("fleet.csv");
    click_widget("Unity");
    assert_contains(caption(), "Wrong in 80 of 160 rows");
}

TEST(a_dead_band_can_be_allowed) {
    put_fleet("game.csv", (struct fleet){UNITY, SLIP_DEAD_BAND, .ships = 3}, NULL);
    drop_file("game.csv");
    click_widget("Unity");
    assert_false(shows("--"));
    click_widget(phrase("Allow a dead band of %.1f°", REPLAY->report.passing_band).text);
    assert_contains(caption(), "No fault in 900 rows, of which");
}

TEST(saving_and_exporting_write_the_track_and_the_replay_stays) {
    static vec3s track[150];
    put_fleet("game.csv", (struct fleet){UNITY, .ships = 1}, NULL);
    drop_file("game.csv");
    click_widget("Unity");
    for (size_t i = 0; i < LENGTH_OF(track); i++) {
        track[i] = REPLAY->rows[i * FOES].unit.position;
    }
    for (int exports = 0; exports < 2; exports++) {
        press_key(exports ? SDLK_e : SDLK_s, KMOD_LCTRL | (exports ? KMOD_LSHIFT : 0));
        assert_true(shows("the unit's track"));
        press_key(SDLK_RETURN, 0);
        assert_true(shows("Wrote the unit's track as") && REPLAY);
    }
    for (int exported = 0; exported < 2; exported++) {
        drop_file(exported ? "game-track.tres" : "game-track.json");
        for (size_t i = 0; i < LENGTH_OF(track); i++) {
            keel_place place;
            assert_ok(keel_route_nearest(PLAN.route, track[i], &place));
            assert_near(glms_vec3_distance(place.pose.position, track[i]), 0, 0.01);
        }
    }
}

TEST(a_bare_table_says_how_it_was_read_and_can_be_read_otherwise) {
    put_text("bare.csv", "0,0,5.0\n40,55,5.1\n100,70,5.2\n");
    drop_file("bare.csv");
    assert_contains(app->ui.setup.complaint.text, "As height, column 2 spans 70 m");
    click_widget("Open as a route");
    assert_near(ROUTE.points[1].y, 55, 0);
    put_text("bare.csv", "0,0,5\n40,55,90\n100,70,5\n");
    drop_file("bare.csv");
    assert_contains(MESSAGE, "east is column 1, north is column 3, up is column 2");
    assert_false(shows("--"));
    click_widget("File");
    click_widget("How it is read…");
    click_widget("Position z");
    click_widget("Not used");
    click_widget("Open as a route");
    assert_ground(ROUTE.points[1], 40, 55, 0);
}

TEST(a_godot_scene_offers_its_paths) {
    put_text(
        "sea.tscn",
        "[gd_scene format=3]\n[sub_resource type=\"Curve2D\" id=\"a\"]\n_data = {\n\"points\": "
        "PackedVector2Array(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 40, 0)\n}\n[node name=\"Sea\" "
        "type=\"Node2D\"]\n[node name=\"Lane\" type=\"Path2D\" parent=\".\"]\nposition = "
        "Vector2(3, 4)\ncurve = SubResource(\"a\")\n[node name=\"Road\" type=\"Path2D\" "
        "parent=\".\"]\ncurve = SubResource(\"a\")\n");
    drop_file("sea.tscn");
    assert_false(shows("--"));
    click_widget("Lane");
    assert_ground(ROUTE.points[3], 43, -4, 0);
    drop_file("sea.tscn");
    click_widget("Road");
    assert_ground(ROUTE.points[3], 40, 0, 0);
}

TEST(help_says_what_a_log_must_hold) {
    press_key(SDLK_h, 0);
    click_widget("Check your own game: what its log must hold");
    assert_true(shows("time,x,z,hx,hz,tx,tz,side") && shows("# axes: unity"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        APP_TEST(a_log_that_names_no_axes_asks_for_its_engine_and_no_other_file_inherits_it),
        APP_TEST(a_clean_verdict_keeps_its_caveat_and_a_row_is_in_the_games_own_numbers),
        APP_TEST(a_log_that_cannot_be_judged_says_why_and_names_no_option),
        APP_TEST(a_finger_goes_from_a_games_own_names_to_its_cure),
        APP_TEST(an_unknown_name_for_the_answer_alone_is_asked_about),
        APP_TEST(a_fleet_is_listed_by_wrong_rows_and_each_ship_has_its_own_track),
        APP_TEST(one_bad_ship_of_a_fleet_is_named),
        APP_TEST(own_names_are_asked_for_once_and_then_offered_again),
        APP_TEST(a_file_with_no_whole_row_gives_its_true_cause),
        APP_TEST(a_dead_band_can_be_allowed),
        APP_TEST(saving_and_exporting_write_the_track_and_the_replay_stays),
        APP_TEST(a_bare_table_says_how_it_was_read_and_can_be_read_otherwise),
        APP_TEST(a_godot_scene_offers_its_paths),
        APP_TEST(help_says_what_a_log_must_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
