/// Measure
/// Reports a number for each frame: 'pixweld run --measure FILE.csv' writes a column under this
/// node's name. A graph that measures needs no output.
/// @primitive measure
/// @param value 0 or_empty "The number to report, such as stats.mean"
/// @example value=time
/// @keywords csv, log, record, report, table, column, instrument, number
/// @size 1, 1
/// @makes opaque gray
Pixel measure(float value)
{
  return rgba(value, value, value, 1.0f);
}
