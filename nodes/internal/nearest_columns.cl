/// Nearest Columns
/// The column of the nearest black pixel for the anchors: every 32nd pixel of a row, and its last.
/// @input columns "The distances within each column"
/// @size columns.width / 32 + 1, columns.height
/// @work columns.width / 32 + 1, columns.height
/// @makes opaque gray
void nearest_columns(Canvas out, Image columns, Here here)
{
  int last = columns.width - 1, x = min((int)here.x * ANCHOR_SPACING, last);
  float column = (float)search_columns(columns, x, (int)here.y, 0, last).column;
  put_color(out, 0, (int)here.x, (int)here.y, column);
}
