#include "axes_check.h"

void axes_check_row(struct axes_check *check, const struct logged_vector *from,
                    const struct log_row *row) {
    const struct logged_vector *h = &row->heading;
    const double east = row->position.east.value - from->east.value;
    const double north = row->position.north.value - from->north.value;
    const double ahead = h->east.value * east + h->north.value * north;
    check->moved_east += fabs(east);
    check->moved_north += fabs(north);
    check->moved_up += fabs(row->position.up - from->up);
    *(ahead > 0 ? &check->moved_ahead : &check->moved_astern) += fabs(ahead);
    check->moved_sideways += fabs(h->east.value * north - h->north.value * east);
    check->faced_north += fabs(h->north.value);
    check->faced_up += fabs(h->up);
    check->has_faced_upward |= 4 * fabs(h->up) > fabs(h->east.value);
    check->has_faced_straight_up |= fabs(h->up) > 4 * fabs(h->east.value);
}

void axes_check_finish(const struct axes_check *check, struct log_report *report) {
    /* Waves may move and tilt a ship a little along the axis that is really its height. A 2D game
     * may move its sprites far along that axis, to sort them, so its headings are the better sign.
     */
    const bool moves_in_plane = 20 * check->moved_north <= check->moved_up;
    const bool climbs = 4 * check->moved_up > check->moved_east;
    if (report->frame.heading_form == HEADING_AS_VECTOR) {
        const bool faces_in_plane = 10 * check->faced_north <= check->faced_up;
        report->is_plainly_flat = faces_in_plane && check->has_faced_straight_up;
        report->looks_flat = report->is_plainly_flat || (faces_in_plane && moves_in_plane &&
                                                         (check->has_faced_upward || climbs));
    } else {
        report->looks_flat = report->is_plainly_flat = moves_in_plane && climbs;
    }
    report->moves_sideways = check->moved_sideways > 3 * (check->moved_ahead + check->moved_astern);
    report->moves_astern = check->moved_astern > 3 * (check->moved_ahead + check->moved_sideways);
}
