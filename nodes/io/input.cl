/// Input
/// Brings in a picture, a video, a camera or a test pattern.
/// @primitive input
/// @param source "" "A file, camera, camera:NAME or test:PATTERN; -i on the command line overrides it"
/// @param main false "This input sets the clock, and gives the outputs their depth and sound"
/// @param loop false "Start again at the end instead of holding the last frame"
/// @param raw false "Take the numbers as they are, with no color conversion"
/// @param width 0 range(0, 16384) slider(0, 3840) "What to ask of a camera or a test pattern; 0 is the default"
/// @param height 0 range(0, 16384) slider(0, 2160) "A camera takes its mode that is nearest to this size and rate"
/// @param rate 0 range(0, 1000) slider(0, 120) "Frames a second of a camera, a test pattern or numbered files"
/// @keywords source, open, load, read, file, video, image, photo, camera, webcam
Pixel input(Text source, bool main, bool loop, bool raw, int width, int height, float rate);
