/* The classes of node that a scene of Godot 3 or 4 can hold. A name alone does not tell the branch:
 * a NavigationAgent3D has no place, and a Decal has one. Each name has a space on both sides. */
#include "godot.h"

#include <stdio.h>
#include <string.h>

static const char PLAIN[] =
    " AnimationPlayer AnimationTree AnimationTreePlayer AudioStreamPlayer CanvasLayer HTTPRequest"
    " InstancePlaceholder MissingNode MultiplayerSpawner MultiplayerSynchronizer NavigationAgent"
    " NavigationAgent2D NavigationAgent3D NavigationObstacle Node ParallaxBackground"
    " ResourcePreloader ShaderGlobalsOverride SkeletonIK StatusIndicator SubViewport Timer Tween"
    " Viewport Window WorldEnvironment ";

/* In Godot 3, Controls that take no parent's transform. In Godot 4, windows, with no place. */
static const char POPUPS[] = " AcceptDialog ConfirmationDialog FileDialog Popup PopupDialog"
                             " PopupMenu PopupPanel WindowDialog ";

static const char CONTROLS[] =
    " AspectRatioContainer BaseButton BoxContainer Button CenterContainer CheckBox CheckButton"
    " CodeEdit ColorPicker ColorPickerButton ColorRect Container Control FlowContainer"
    " FoldableContainer GraphEdit GraphElement GraphFrame GraphNode GridContainer HBoxContainer"
    " HFlowContainer HScrollBar HSeparator HSlider HSplitContainer ItemList Label LineEdit"
    " LinkButton MarginContainer MenuBar MenuButton NinePatchRect OptionButton Panel PanelContainer"
    " ProgressBar Range ReferenceRect RichTextLabel ScrollContainer SpinBox SplitContainer"
    " SubViewportContainer TabBar TabContainer Tabs TextEdit TextureButton TextureProgress"
    " TextureProgressBar TextureRect ToolButton Tree VBoxContainer VFlowContainer VScrollBar"
    " VSeparator VSlider VSplitContainer VideoPlayer VideoStreamPlayer ViewportContainer ";

static const char FLAT[] =
    " AnimatedSprite BackBufferCopy CanvasGroup CanvasModulate NavigationPolygonInstance"
    " ParallaxLayer Sprite TileMap TileMapLayer TouchScreenButton YSort ";

/* With "2D" after it, each is a Node2D. With "3D", or as it stands, it is a Node3D, which Godot 3
 * calls a Spatial. */
static const char STEMS[] =
    " ARVRAnchor ARVRCamera ARVRController ARVROrigin AimModifier AnimatableBody AnimatedSprite"
    " Area AudioListener AudioStreamPlayer BakedLightmap Bone BoneAttachment CPUParticles CSGBox"
    " CSGCombiner CSGCylinder CSGMesh CSGPolygon CSGSphere CSGTorus Camera CharacterBody"
    " ClippedCamera CollisionPolygon CollisionShape ConeTwistJoint DampedSpringJoint Decal"
    " DirectionalLight FogVolume GIProbe GPUParticles GPUParticlesAttractorBox"
    " GPUParticlesAttractorSphere GPUParticlesAttractorVectorField GPUParticlesCollisionBox"
    " GPUParticlesCollisionHeightField GPUParticlesCollisionSDF GPUParticlesCollisionSphere"
    " Generic6DOFJoint GeometryInstance GridMap GrooveJoint HingeJoint ImmediateGeometry"
    " ImporterMeshInstance InterpolatedCamera KinematicBody Label Light LightOccluder LightmapGI"
    " LightmapProbe Line Listener LookAtModifier Marker MeshInstance MultiMeshInstance Navigation"
    " NavigationLink NavigationMeshInstance NavigationObstacle NavigationRegion Node Occluder"
    " OccluderInstance OmniLight OpenXRHand OpenXRVisibilityMask Parallax Particles Path PathFollow"
    " PhysicalBone PhysicalBoneSimulator PinJoint PointLight Polygon Portal Position ProximityGroup"
    " RayCast ReflectionProbe RemoteTransform RetargetModifier RigidBody Room RoomGroup RoomManager"
    " RootMotionView ShapeCast Skeleton SkeletonModifier SliderJoint SoftBody Spatial SpotLight"
    " SpringArm SpringBoneSimulator Sprite StaticBody VehicleBody VehicleWheel VisibilityEnabler"
    " VisibilityNotifier VisibleOnScreenEnabler VisibleOnScreenNotifier VisualInstance VoxelGI"
    " XRAnchor XRBodyModifier XRCamera XRController XRFaceModifier XRHandModifier XRNode XROrigin ";

static bool lists(const char *names, const char *type, size_t length) {
    char word[64];
    snprintf(word, sizeof word, " %.*s ", (int)length, type);
    return !strchr(type, ' ') && strstr(names, word);
}

enum godot_branch godot_branch_of(const char *type, bool is_godot_3) {
    const size_t length = strlen(type);
    if (lists(PLAIN, type, length) || (is_godot_3 && strcmp(type, "NavigationObstacle2D") == 0)) {
        return BRANCH_PLAIN;
    }
    if (lists(POPUPS, type, length)) {
        return is_godot_3 ? BRANCH_POPUP : BRANCH_PLAIN;
    }
    if (lists(CONTROLS, type, length)) {
        return BRANCH_CONTROL;
    }
    const size_t stem = length > 2 ? length - 2 : 0;
    if (lists(FLAT, type, length) || (strcmp(type + stem, "2D") == 0 && lists(STEMS, type, stem))) {
        return BRANCH_2D;
    }
    return lists(STEMS, type, strcmp(type + stem, "3D") == 0 ? stem : length) ? BRANCH_3D
                                                                              : BRANCH_UNKNOWN;
}
