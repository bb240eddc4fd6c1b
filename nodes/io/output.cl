/// Output
/// Where a picture leaves the graph: the viewer, a file or a stream.
/// @primitive output
/// @param target "" "Where to write; -o on the command line overrides it"
/// @param depth 0 range(0, 32) "Bits a channel: 8, 10, 16 or 32 (float); 0 follows the main input"
/// @param raw false "Write the numbers as they are, with no color conversion"
/// @keywords save, write, export, viewer, result, sink
void output(Pixel image, Text target, int depth, bool raw);
