/// Either
/// Picks between two ways to the same picture when the graph is compiled.
/// @primitive either
/// @input special "Taken if `when` holds in every frame"
/// @input general "Taken otherwise, so it must be right for every value"
/// @param when false
/// @param on_gpu false "Take the special way on any GPU"
Pixel either(Pixel special, Pixel general, bool when, bool on_gpu);
