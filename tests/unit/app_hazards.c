/* Hazards on the water, the timeline, the warning and the panel; and the plot, as a control. */
#include "driver.h"

/* Ship n is at x = 10 t - 30 n, and within 3 m of the island from x = 147 to 183. */
#define ISLAND "'islands':[[[150,-20],[180,-20],[180,20],[150,20]]]"
static const char LINE[] =
    "{'mode':'waypoints','points':[[0,0],[300,0]],'ships':[{'follows':0}]," ISLAND "}";

static const char *summary(void) {
    frame_lay_out(app);
    const struct widget *heading = app->ui.widgets.at;
    while (heading->command.action != DO_FOLD || heading->command.DO_FOLD != SECTION_CURVE) {
        heading++;
    }
    return heading->value.text;
}

static const struct widget *widget_for(enum widget_kind kind, enum action action, int number) {
    pass_time(0);
    for (size_t i = 0; i < app->ui.widgets.count; i++) {
        const struct widget *widget = &app->ui.widgets.at[i];
        if (widget->kind == kind && widget->command.action == action && number-- == 0) {
            return widget;
        }
    }
    return NULL;
}

static void assert_shows(size_t ship, double seconds) {
    pass_time(1);
    assert_int_equal(app->workspace.ship, scene_ship(&SCENE, ship));
    assert_int_equal(app->workspace.selected.kind, THING_SHIP);
    assert_near(MOMENT.seconds, seconds, 0.02);
}

TEST(the_warning_leads_through_each_hazard) {
    open_text(LINE);
    const uint64_t before = fingerprint();
    press_key(SDLK_SPACE, 0);
    assert_contains(widget_for(WIDGET_CARD, DO_SHOW_HAZARD, 0)->paragraph,
                    "Ship 0 is aground from 14.70 to 18.30 s · 1 of 2");
    click_widget("Show");
    assert_shows(0, 14.7);
    click_at(along(widget_for(WIDGET_CARD, DO_SHOW_HAZARD, 0)->box, 0.1f), LEFT);
    assert_shows(1, 17.7);
    assert_string_equal(summary(), "aground at 17.7 s");
    click_widget("Next");
    assert_shows(0, 14.7);
    assert_true(fingerprint() == before);
}

TEST(a_sign_on_the_timeline_or_the_water_goes_there_by_mouse_or_finger) {
    for (int by_finger = 0; by_finger < 2; by_finger++) {
        if (by_finger) {
            use_device(1100, 800);
        }
        open_text(LINE);
        const vec2s mark = rect_center(widget_for(WIDGET_MARK, DO_SHOW_HAZARD, 1)->box);
        by_finger ? tap(mark) : click_at(mark, LEFT);
        assert_shows(1, 17.7);
        seek(0);
        pass_time(0);
        const vec2s sign = on_screen(ground(147, 0));
        by_finger ? tap(sign) : click_at(sign, LEFT);
        assert_shows(0, 14.7);
        assert_int_equal(SCENE.target_count, 0);
    }
}

/* They are √2 |100 - 10 t| apart, which is 6 m at t = 9.576. */
TEST(a_collision_that_is_out_of_view_is_brought_into_it) {
    open_text("{'points':[[0,0],[200,0]],'ships':[{'points':[[100,-100],[100,100]]}]}");
    app->viewer.camera_control.focus = ground(5000, 0);
    camera_control_keep(&app->viewer.camera_control);
    assert_string_equal(summary(), "collides at 9.6 s");
    click_widget("Show");
    assert_shows(0, 9.576);
    assert_seen_at(moment_pose(&MOMENT, app->workspace.ship).position,
                   rect_center(app->viewer.layout.water));
}

TEST(a_later_order_is_warned_of_and_a_cancelled_stretch_is_not) {
    open_text("{'mode':'waypoints','points':[[0,0],[100,0]],"
              "'orders':[{'at':5,'mode':'waypoints','points':[[300,0]]}]," ISLAND "}");
    assert_string_equal(summary(), "aground at 14.7 s");
    assert_non_null(widget_for(WIDGET_MARK, DO_SHOW_HAZARD, 0));
    open_text("{'mode':'waypoints','points':[[0,0],[300,0]],'orders':[{'at':5,'stop':true}]," ISLAND
              "}");
    assert_string_equal(summary(), "1 cubic");
    assert_null(widget_for(WIDGET_MARK, DO_SHOW_HAZARD, 0));
    assert_null(widget_for(WIDGET_CARD, DO_SHOW_HAZARD, 0));
}

TEST(a_diamond_says_whose_order_it_is) {
    open_text("{'points':[[0,0],[300,0]],'ships':[{'points':[[0,50],[300,50]],'orders':["
              "{'at':4,'speed':5},{'at':9,'follow':0},{'at':20,'sink':true}]}]}");
    for (size_t i = 0; i < 3; i++) {
        assert_string_equal(order_mark(i)->label.text, "1");
        assert_contains(order_mark(i)->tip, "Ship 1: ");
    }
}

TEST(the_plot_takes_its_room_from_the_water_and_scrubs) {
    open_text("{'points':[[0,0],[300,0]]}");
    const float height = app->viewer.layout.water.h;
    assert_null(widget_for(WIDGET_PLOT, DO_SCRUB, 0));
    app->viewer.overlays |= OVERLAY(MOTION);
    const SDL_FRect plot = widget_for(WIDGET_PLOT, DO_SCRUB, 0)->box;
    assert_true(plot.y >= app->viewer.layout.water.h && plot.y + plot.h <= height);
    drag(along(plot, 0.1f), along(plot, 0.5f), LEFT);
    pass_time(0);
    assert_near(MOMENT.seconds, 15, 0.1);
    assert_int_equal(SCENE.target_count, 0);
    app->viewer.overlays &= ~OVERLAY(MOTION);
    pass_time(0);
    assert_near(app->viewer.layout.water.h, height, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        APP_TEST(the_warning_leads_through_each_hazard),
        APP_TEST(a_sign_on_the_timeline_or_the_water_goes_there_by_mouse_or_finger),
        APP_TEST(a_collision_that_is_out_of_view_is_brought_into_it),
        APP_TEST(a_later_order_is_warned_of_and_a_cancelled_stretch_is_not),
        APP_TEST(a_diamond_says_whose_order_it_is),
        APP_TEST(the_plot_takes_its_room_from_the_water_and_scrubs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
