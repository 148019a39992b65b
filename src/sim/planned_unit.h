#include "planned_scene.h"
