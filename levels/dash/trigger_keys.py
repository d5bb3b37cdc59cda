"""What the keys of triggers mean, as gmdkit lists them for version 2.2 of the game."""

UNHONOURED_KEYS = {
    901: ("141", "142"),  # It follows the camera.
    1346: ("100", "394"),  # It aims at a group, or copies its angle.
    2067: ("452", "577"),  # It is relative to the centre's own angle or size.
    1268: ("556", "581"),  # The delay is random, or renames are forgotten.
    1595: ("89",),  # It takes the button from a body.
    3607: ("437", "438"),  # It minds the time between its steps.
    2066: ("138", "200", "201"),  # It is for one body alone.
    2899: ("160", "593"),
    1932: ("541", "542", "543"),
    747: ("347", "443"),
    **dict.fromkeys((2902, 3027), ("345", "347")),  # It throws the body.
    3022: ("345", "347", "351"),
}
"""A trigger that has any of these keys switched on does something that Dash cannot honour."""

KEYS = {
    "seconds": (10, 0),
    "easing": (30, 0),
    "rate": (85, 2),
    "delay": (63, 0),
    "turns_on": (56, 0),
    # Spawn, stop and the like
    "is_ordered": (441, 0),
    "only_spawns": (504, 0),
    "stop_mode": (580, 0),  # 0 stops, 1 pauses and 2 resumes.
    "after_the_last": (436, 0),  # 0 stops a sequence, 1 starts it again and 2 repeats its last step.
    # Touch and collision
    "waits_for_centre": (369, 0),
    "minds_release": (81, 0),
    "touch_mode": (82, 0),  # 0 inverts, 1 is on and 2 is off.
    "touch_player": (198, 0),
    "on_leaving": (93, 0),
    "first_body": (138, 0),
    "second_body": (200, 0),
    "both_bodies": (201, 0),
    # Move
    "has_goal": (100, 0),
    "has_direction": (394, 0),
    "distance": (396, 0),
    "is_dynamic": (397, 0),
    "is_silent": (544, 0),
    "across": (28, 0),
    "up": (29, 0),
    "locks_x": (58, 0),
    "locks_y": (59, 0),
    "lock_x_factor": (143, 1),
    "lock_y_factor": (144, 1),
    # Rotate
    "degrees": (68, 0),
    "full_turns": (69, 0),
    "keeps_heading": (70, 0),
    # Scale
    "scale_x": (150, 1),
    "scale_y": (151, 1),
    "divides_x": (153, 0),
    "divides_y": (154, 0),
    "keeps_size": (133, 0),
    # Follow
    "follow_x": (72, 0),
    "follow_y": (73, 0),
    "follow_speed": (90, 0),
    "follow_delay": (91, 0),
    "follow_offset": (92, 0),
    "fastest_follow": (105, 0),
    # Area
    "area_centre": (538, 0),  # -1 is the body, and 0 a group.
    "area_axis": (262, 0),  # 0 is all round, 1 is x and 2 is y.
    "area_length": (222, 0),
    "area_offset": (220, 0),
    "area_offset_y": (252, 0),
    "dead_zone": (282, 0),
    "factor_ahead": (264, 0),
    "factor_behind": (263, 0),
    "is_two_sided": (283, 0),
    "is_inverted": (276, 0),
    "moves_outwards": (287, 0),
    "area_angle": (231, 0),  # 0 is down and 90 is right.
    # Alpha
    "opacity": (35, 0),
    # Items
    "count": (77, 0),
    "subtracts": (78, 0),
    "pickup_mode": (79, 0),  # 1 adds to an item, and 2 switches a group.
    "adds_item": (381, 0),
    "switches": (382, 0),
    "comparison": (88, 0),  # 0 is equal, 1 larger and 2 smaller.
    "counts_again": (104, 0),
    "pickup_operation": (88, 0),  # 0 adds, 1 multiplies and 2 divides.
    "overwrites": (139, 0),
    "pickup_factor": (449, 0),
    # Item edit and item compare. Each reads these in its own way.
    "first_figure": (479, 0),
    "second_figure": (483, 0),
    "tolerance": (484, 0),
    "first_operation": (480, 0),  # 1 adds, 2 subtracts, 3 multiplies and 4 divides.
    "second_operation": (481, 0),
    "third_operation": (482, 0),
    "first_rounding": (485, 0),  # 1 is to the nearest, 2 down and 3 up.
    "second_rounding": (486, 0),
    "first_sign": (578, 0),  # 1 makes it positive, and 2 negative.
    "second_sign": (579, 0),
    # Camera
    "frees": (111, 0),
    "axis": (101, 0),  # 1 is x alone, and 2 is y alone.
    "lets_go": (110, 0),
    "zoom": (371, 1),
    # Turn. The directions are 1 up, 2 down, 3 left and 4 right.
    "gravity_direction": (166, 0),
    "travel_direction": (167, 0),
    "changes_speed": (169, 0),
    "changes_channel": (171, 0),
    "only_channel": (172, 0),
    "new_channel": (173, 0),
    "speed_factor": (583, 0),
    "overrides_speed": (584, 0),
    # Time warp, options, control and gravity
    "warp": (120, 1),
    "controls": (165, 0),  # 1 takes them away, and -1 gives them back.
    "releases": (540, 0),
    "gravity": (148, 1),
    # Teleport
    "exit_height": (54, 0),
    "throws": (345, 0),
    "throw_speed": (346, 0),
    "keeps_offset": (351, 0),
    "keeps_x": (352, 0),
    "keeps_y": (353, 0),
    "exit_gravity": (354, 0),  # 1 is down, 2 up and 3 the opposite of before.
    # Force
    "force": (149, 0),
    "least_force": (526, 0),
    "most_force": (527, 0),
    "pushes_outwards": (528, 0),
    "fades": (529, 0),
    "force_id": (530, 0),
}
"""The numbers that kernels read of a trigger, each with its key and the value that a missing key stands for."""
