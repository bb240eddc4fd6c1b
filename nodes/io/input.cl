/// Input
/// Brings in a picture, a video, a camera or a test pattern.
/// @primitive input
/// @param source "" "A file, camera, camera:NAME or test:PATTERN; -i on the command line overrides it"
/// @param main false "This input sets the clock, and gives the outputs their depth and sound"
/// @param loop false "Start again at the end instead of holding the last frame"
/// @param raw false "Take the numbers as they are, with no color conversion"
/// @keywords source, open, load, read, file, video, image, photo, camera, webcam
Pixel input(Text source, bool main, bool loop, bool raw);
