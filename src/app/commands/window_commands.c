/* The commands that leave the scene as it is. */
#include "commands.h"
#include "controls.h"
#include "evidence.h"
#include "handlers.h"

/* ---- What is seen of it: when, from where, and with what overlays ---- */

HANDLER(DO_PAUSE) {
    playback_pause(app->workspace.playback, !playback_is_paused(app->workspace.playback));
}

HANDLER_OF(DO_STEP, enum way way) {
    if (app->workspace.log.replay) {
        playback_pause(app->workspace.playback, true);
        log_player_step(&app->workspace.log, way);
    } else {
        playback_step(app->workspace.playback, way);
    }
}

HANDLER(DO_RESTART) {
    playback_restart(app->workspace.playback);
    workspace_seek(&app->workspace, 0);
    playback_pause(app->workspace.playback, false);
}

HANDLER_OF(DO_SCRUB, double share) {
    app->drag.wants_seek = true;
    app->drag.seek_share = share;
}

HANDLER_OF(DO_SHOW_HAZARD, size_t index) {
    struct workspace *workspace = &app->workspace;
    const struct planned_scene *planned = playback_planned_scene(workspace->playback);
    const bool is_free = app->drag.kind == DRAG_NONE || app->drag.kind == DRAG_TIME;
    if (is_free && workspace_has(workspace, (struct thing){THING_HAZARD, index})) {
        const struct hazard hazard = planned->hazards.items[index];
        const struct thing unit = unit_thing(&planned->scene, hazard.unit);
        app->drag.wants_seek = false;
        playback_pause(workspace->playback, true);
        playback_seek(workspace->playback, hazard_tick(&hazard));
        workspace_select(workspace, unit);
        workspace->unit = hazard.unit;
        camera_control_reveal(&app->viewer.camera_control, app->viewer.layout.water,
                              workspace_position(workspace, unit));
    }
}

HANDLER_OF(DO_TOGGLE_OVERLAY, enum overlay overlay) {
    app->viewer.overlays ^= 1U << overlay;
}

HANDLER_OF(DO_SET_VIEW, enum view view) {
    camera_control_set_view(&app->viewer.camera_control, view);
}

HANDLER(DO_NEXT_VIEW) {
    struct camera_control *camera_control = &app->viewer.camera_control;
    camera_control_set_view(camera_control, (camera_control->view + 1) % VIEW_COUNT);
}

HANDLER(DO_FRAME) {
    viewer_frame(&app->viewer, app_planned(app));
}

HANDLER_OF(DO_PAN, struct pan pan) {
    const struct lens lens = viewer_lens(&app->viewer);
    camera_control_pan(&app->viewer.camera_control, &lens, pan.from, pan.to);
}

HANDLER_OF(DO_ORBIT, vec2s by) {
    camera_control_orbit(&app->viewer.camera_control, by);
}

HANDLER_OF(DO_ZOOM, struct zoom zoom) {
    const struct lens lens = viewer_lens(&app->viewer);
    camera_control_zoom(&app->viewer.camera_control, &lens, zoom.about, zoom.factor);
}

HANDLER_OF(DO_POINT, struct pointing pointing) {
    struct viewer *viewer = &app->viewer;
    viewer->has_pointer = pointing.state == POINTER_HERE;
    viewer->by_finger = pointing.tool == BY_FINGER;
    viewer->pointer = pointing.at;
    viewer->held_seconds = 0;
    viewer->explains = false;
    /* The sizes follow the tool, but nothing may move under a finger that is down. */
    if (viewer->layout.sizes != sizes_for(viewer->by_finger) &&
        (!viewer->by_finger || pointing.state == POINTER_GONE)) {
        app_resize(app, viewer->screen);
    }
}

VIEW_ACTIONS(RUN_PLAIN, RUN_WITH)

/* ---- The window's own controls: sheets, folds, scrolling and typing ---- */

/* Backs out of whatever is in front. */
HANDLER(DO_ESCAPE) {
    struct ui *ui = &app->ui;
    if (app->drag.kind != DRAG_NONE) {
        drag_cancel(app);
    } else if (ui->typing.active) {
        ui->typing.active = false;
    } else if (ui->sheet == SHEET_CHOOSER && ui->chooser.is_asking) {
        chooser_note_typing(&ui->chooser);
    } else if (ui->asks_to_discard) {
        ui->asks_to_discard = false;
    } else if (ui->sheet != SHEET_NONE) {
        ui_show_sheet(ui, SHEET_NONE);
    } else if (ui->use != USE_PLAIN) {
        end_use(app);
    } else if (ui->notices.message.line.text[0]) {
        message_clear(&ui->notices.message);
    } else if (app->recovery.offer_count > 0 && !ui->notices.offers_postponed) {
        ui->notices.offers_postponed = true;
    } else if (app->workspace.group.count > 0) {
        app->workspace.group.count = 0;
    } else if (!document_log(&app->workspace.document)) {
        command_run(app, COMMAND(DO_SET, {FIELD_ENGAGED, SETTING_NULL}));
    }
}

HANDLER_OF(DO_SHOW_SHEET, enum sheet sheet) {
    ui_show_sheet(&app->ui, app->ui.sheet == sheet ? SHEET_NONE : sheet);
}

HANDLER_OF(DO_FOLD, enum section section) {
    app->ui.panel.unfolded ^= 1U << section;
    if (app->ui.panel.unfolded >> section & 1) {
        frame_lay_out(app);
        const struct ui_state state = app_ui_state(app);
        panel_scroll_to_section(&app->ui, &state, section);
    }
}

HANDLER(DO_TOGGLE_PANEL) {
    app->ui.panel.is_open = !app->ui.panel.is_open;
    app_resize(app, app->viewer.screen);
}

void end_use(struct app *app) {
    if (app->ui.use != USE_PLAIN) {
        message_clear(&app->ui.notices.message);
    }
    app->ui.use = USE_PLAIN;
}

/* The same again ends it. */
HANDLER_OF(DO_USE, enum use use) {
    static const char *const PROMPTS[] = {
        [USE_ISLAND] = "Drag round the island's shore.",
        [USE_MOVE] = "{Click|Tap} where the ship is to go.",
        [USE_QUEUE] = "{Click|Tap} where it goes next, or draw that route.",
        [USE_FOLLOW] = "{Click|Tap} the ship to follow.",
        [USE_GROUP] = "{Click|Tap} ships to select them together. Then draw one stroke for all."};
    const bool ends = app->ui.use == use;
    end_use(app);
    app->ui.use = ends ? USE_PLAIN : use;
    if (PROMPTS[app->ui.use]) {
        app_say(app, "%s", PROMPTS[use]);
        app->ui.notices.message.is_worded = true;
        app->ui.notices.message.seconds_left = HUGE_VAL;
    }
}

HANDLER(DO_TURN_STRIP) {
    app->ui.strip_page++;
}

HANDLER_OF(DO_SCROLL_TO, float points) {
    *ui_scroll(&app->ui) = points;
}

HANDLER_OF(DO_SCROLL_BY, float points) {
    *ui_scroll(&app->ui) += points;
}

HANDLER_OF(DO_BEGIN_TYPING, int control) {
    const struct ui_state state = app_ui_state(app);
    typing_begin(&app->ui.typing, control, control_value(&state, control));
}

/* A number that is refused keeps its box, so that the next keys are not taken for commands. */
HANDLER_OF(DO_NEXT_BOX, enum way way) {
    struct ui *ui = &app->ui;
    if (ui->sheet == SHEET_CHOOSER) {
        command_run(app, COMMAND(DO_PICK_FORM, ui->chooser.form + 1));
        return;
    }
    if (!ui->typing.active) {
        return;
    }
    const bool is_taken = command_enter_number(app);
    ui->typing.active = ui->typing.box.selected = true;
    if (is_taken) {
        frame_lay_out(app);
        const struct ui_state state = app_ui_state(app);
        const struct command begin = panel_scroll_to_next_box(ui, &state, way);
        ui->typing.active = false;
        command_run(app, begin);
    }
}

HANDLER_OF(DO_TYPE, const char *text) {
    if (ui_takes_text(&app->ui)) {
        text_box_type(ui_text_box(&app->ui), text);
        chooser_note_typing(&app->ui.chooser);
    }
}

HANDLER_OF(DO_EDIT_TEXT, enum text_edit edit) {
    if (ui_takes_text(&app->ui)) {
        text_box_edit(ui_text_box(&app->ui), edit);
        chooser_note_typing(&app->ui.chooser);
    }
}

HANDLER_OF(DO_PICK_ENTRY, struct entry_click click) {
    if (click.is_second && app->ui.chooser.picked == click.entry) {
        command_run(app, (struct command){DO_ACCEPT});
    } else {
        chooser_pick(&app->ui.chooser, click.entry);
    }
}

HANDLER_OF(DO_STEP_ENTRY, enum way way) {
    chooser_step(&app->ui.chooser, way);
    app->ui.follows_pick = true;
}

HANDLER_OF(DO_PICK_FORM, size_t form) {
    struct chooser *chooser = &app->ui.chooser;
    if (chooser->purpose == PURPOSE_EXPORT) {
        chooser_set_form(chooser, form);
    }
}

HANDLER(DO_LEAVE_FOLDER) {
    chooser_leave_folder(&app->ui.chooser);
    app->ui.sheet_scroll = 0;
}

HANDLER(DO_POSTPONE) {
    app->ui.notices.offers_postponed = true;
}

HANDLER_OF(DO_ASK_TO_DISCARD, bool asks) {
    app->ui.asks_to_discard = asks;
}

HANDLER(DO_CLOSE_CAPTION) {
    app->ui.notices.closed_caption = app->workspace.document.origin.id + 1;
    app->viewer.needs_fit = true;
}

HANDLER_OF(DO_SHOW_DOCUMENT, enum page_document document) {
    app->page->show(document);
}

HANDLER(DO_DISMISS_MESSAGE) {
    app->ui.use = app->ui.notices.message.is_refusal ? app->ui.use : USE_PLAIN;
    message_clear(&app->ui.notices.message);
}

WINDOW_ACTIONS(RUN_PLAIN, RUN_WITH)
