/// Delay
/// Gives an earlier frame. It is the only way to close a loop: wire a later node back into it.
/// @primitive delay
/// @input image "What to remember"
/// @input initial optional "Shown until there is an earlier frame, else transparent. A loop needs it, for the size"
/// @param frames 1 range(1, 1000) slider(1, 30) "How many frames back"
/// @example frames=2
/// @keywords feedback, previous frame, history, echo, loop, memory
Pixel delay(Pixel image, Pixel initial, int frames);
