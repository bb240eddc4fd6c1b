/// Past Or Initial
/// What a delay gives. `past` means nothing until it is ready.
/// @input initial optional
/// @param ready false
/// @param has_initial false
Pixel past_or_initial(Pixel past, Pixel initial, bool ready, bool has_initial)
{
  return rgba(ready         ? past.r
              : has_initial ? initial.r
                            : 0.0f,
              ready         ? past.g
              : has_initial ? initial.g
                            : 0.0f,
              ready         ? past.b
              : has_initial ? initial.b
                            : 0.0f,
              ready         ? past.a
              : has_initial ? initial.a
                            : 0.0f);
}
