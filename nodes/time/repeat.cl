/// Repeat
/// Applies a node or group to its own result, many times in one frame. Further inputs and
/// parameters go to that node each time.
/// @primitive repeat
/// @input state "Where it starts"
/// @param node "gain" "The name of the node or group"
/// @param times 1 range(0, 10000) slider(0, 50) "How many times"
/// @example node="gaussian_blur", times=3
/// @keywords iterate, loop, for, steps, simulation
Pixel repeat(Pixel state, Text node, int times);
