/// Distance Between Anchors
/// Turns distances within columns into distances in the plane. Along a row the nearest black pixel
/// never moves left, so a pixel searches only between those of the anchors on either side of it.
/// @input anchors "From nearest_columns"
/// @work columns.width, columns.height
/// @makes opaque gray
void distance_between_anchors(Canvas out, Image columns, Image anchors, Here here)
{
  int x = (int)here.x, y = (int)here.y, anchor = x / ANCHOR_SPACING;
  int first = (int)fetch(anchors, anchor, y).r, last = (int)fetch(anchors, anchor + 1, y).r;
  float away = sqrt((float)search_columns(columns, x, y, first, last).square);
  put_color(out, 0, x, y, away);
}
