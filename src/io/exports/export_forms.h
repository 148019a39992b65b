/* The ship's route or voyage in the forms that other programs read, or the scene as a program. */
#ifndef BROADSIDE_EXPORT_FORMS_H
#define BROADSIDE_EXPORT_FORMS_H

#include "files.h"
#include "planned_scene.h"

enum { EXPORT_FORM_COUNT = 6 };

struct export_form {
    const char *extension; /* without a dot */
    const char *label;
    file_writer *write; /* its subject is a struct planned scene that it accepts */
    bool (*accepts)(const struct planned_scene *planned, struct problem *problem);
};

extern const struct export_form EXPORT_FORMS[EXPORT_FORM_COUNT];

/* By the extension. NULL after a problem, which lists the forms. */
const struct export_form *export_form_for(const char *path, struct problem *problem);

/* What of the voyage the form has no room for. The text is empty if it holds it all. */
struct problem export_leaves_out(const struct export_form *form,
                                 const struct planned_scene *planned);

/* False for a lone ship with no route, no orders and no targets. */
bool planned_can_export(const struct planned_scene *planned, struct problem *problem);

/* ---- The writers. Routes are written as cubics, whatever their mode. ---- */

/* The wildest Bézier that a scene may hold takes a small part of this. */
enum { MAX_PIECES = 512 };

struct cubics {
    const struct plan *plan;
    size_t count;                  /* 0 for a route that is one point, or none */
    keel_cubic pieces[MAX_PIECES]; /* of a Bézier of another degree */
};

/* A Bézier of another degree becomes cubics within 1e-4 of its length. */
void cubics_of(const struct plan *plan, struct cubics *cubics);

/* A Curve3D in Godot 3's syntax, which Godot 4 reads too. */
void route_write_godot(FILE *stream, const void *planned);

/* Knots for Unity's JsonUtility. */
void route_write_unity(FILE *stream, const void *planned);

void route_write_svg(FILE *stream, const void *planned);

/* Its trace must not be too long. */
void program_write_c(FILE *stream, const void *planned);
void program_write_csharp(FILE *stream, const void *planned);

#endif
