/// Code
/// Runs a node that you write yourself, in plain C. The arguments of its last function become the
/// inputs and the further parameters, and it fuses like any other node.
/// @param source "Pixel my_node(Pixel image)\n{\n  return rgba(image.r, image.g, image.b, image.a);\n}\n"
///   "The text of a node file"
/// @example source="Pixel swap(Pixel image) { return rgba(image.b, image.g, image.r, image.a); }"
/// @keywords custom, own, script, shader, kernel, opencl, formula, function, program

// This only describes the node: each statement that calls it gets a type of its own.
Pixel code(Pixel image, Text source)
{
  return image;
}
