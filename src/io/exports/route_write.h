/* The ship's route. Each is a file_writer for a struct planned scene. */
#ifndef BROADSIDE_ROUTE_WRITE_H
#define BROADSIDE_ROUTE_WRITE_H

#include <stdio.h>

/* A Curve3D in Godot 3's syntax, which Godot 4 reads too. */
void route_write_godot(FILE *stream, const void *planned);

/* Knots for Unity's JsonUtility. */
void route_write_unity(FILE *stream, const void *planned);

void route_write_svg(FILE *stream, const void *planned);

#endif
