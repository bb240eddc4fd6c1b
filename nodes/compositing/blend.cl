/// Blend
/// Lays one picture over another in one of the blend modes of W3C Compositing Level 1.
/// @input base "The lower picture, which gives the size"
/// @input top "The upper picture"
/// @input mask optional "Shows the top where it is white, and hides it where black or transparent"
/// @param mode "normal" choices("normal", "multiply", "screen", "overlay", "darken", "lighten",
///   "color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion", "add",
///   "subtract", "hue", "saturation", "color", "luminosity") "How the two colors combine"
/// @param opacity 1 range(0, 1) "How strongly the top shows"
/// @example mode="screen", opacity=0.8
/// @keywords over, composite, merge, layer, multiply, screen, overlay, add, subtract, difference
/// @keeps-first opaque
/// @keeps gray

float screen(float b, float s)
{
  return b + s - b * s;
}

float hard_light(float b, float s)
{
  return s <= 0.5f ? 2.0f * b * s : screen(b, 2.0f * s - 1.0f);
}

float soft_light(float b, float s)
{
  float d = b <= 0.25f ? ((16.0f * b - 12.0f) * b + 4.0f) * b : sqrt(b);
  return b + (2.0f * s - 1.0f) * (s <= 0.5f ? b * (1.0f - b) : d - b);
}

float blend_channel(float base, float top, int mode)
{
  float b = saturate(base), s = saturate(top);
  switch (mode) {
  case MODE_MULTIPLY:
    return base * top;
  case MODE_SCREEN:
    return screen(b, s);
  case MODE_OVERLAY:
    return hard_light(s, b);
  case MODE_DARKEN:
    return fmin(base, top);
  case MODE_LIGHTEN:
    return fmax(base, top);
  case MODE_COLOR_DODGE:
    return b == 0.0f ? 0.0f : b >= 1.0f - s ? 1.0f : b / (1.0f - s);
  case MODE_COLOR_BURN:
    return b == 1.0f ? 1.0f : 1.0f - b >= s ? 0.0f : 1.0f - (1.0f - b) / s;
  case MODE_HARD_LIGHT:
    return hard_light(b, s);
  case MODE_SOFT_LIGHT:
    return soft_light(b, s);
  case MODE_DIFFERENCE:
    return fabs(minus(base, top));
  case MODE_EXCLUSION:
    return b + s - 2.0f * b * s;
  case MODE_ADD:
    return base + top;
  case MODE_SUBTRACT:
    return minus(base, top);
  default:
    return top;
  }
}

// The standard has its own weights for luminosity.
float luminosity(Pixel c)
{
  return 0.3f * c.r + 0.59f * c.g + 0.11f * c.b;
}

float lowest(Pixel c)
{
  return fmin(c.r, fmin(c.g, c.b));
}

float highest(Pixel c)
{
  return fmax(c.r, fmax(c.g, c.b));
}

// Shifts c to the luminosity l, then draws it toward that gray until it fits in 0 to 1.
Pixel with_luminosity(Pixel c, float l)
{
  float own = luminosity(c);
  float below = own - lowest(c), above = highest(c) - own;
  float keep = below > l ? l / below : above > 1.0f - l ? (1.0f - l) / above : 1.0f;
  return rgba(l + (c.r - own) * keep, l + (c.g - own) * keep, l + (c.b - own) * keep, c.a);
}

Pixel with_saturation_of(Pixel c, Pixel model)
{
  float low = lowest(c), spread = highest(c) - low;
  float scale = spread > 0.0f ? (highest(model) - lowest(model)) / spread : 0.0f;
  return rgba((c.r - low) * scale, (c.g - low) * scale, (c.b - low) * scale, c.a);
}

Pixel blend_colors(Pixel base, Pixel top, int mode)
{
  if (mode < MODE_HUE)
    return rgba(blend_channel(base.r, top.r, mode), blend_channel(base.g, top.g, mode),
                blend_channel(base.b, top.b, mode), 1.0f);

  Pixel b = rgba(saturate(base.r), saturate(base.g), saturate(base.b), 1.0f);
  Pixel s = rgba(saturate(top.r), saturate(top.g), saturate(top.b), 1.0f);
  if (mode == MODE_LUMINOSITY)
    return with_luminosity(b, luminosity(s));
  if (mode == MODE_HUE)
    s = with_saturation_of(s, b);
  if (mode == MODE_SATURATION)
    s = with_saturation_of(b, s);
  return with_luminosity(s, luminosity(b));
}

Pixel blend(Pixel base, Pixel top, Pixel mask, int mode, float opacity)
{
  Pixel mixed = blend_colors(base, top, mode);
  float cover = top.a * opacity * luma(mask) * mask.a;
  float alpha = 1.0f;
  if (base.a != 1.0f) {
    // Where the base is transparent, the top shows unblended.
    mixed = mix_pixels(top, mixed, base.a);
    alpha = cover + base.a * (1.0f - cover);
    cover = alpha > 0.0f ? cover / alpha : 0.0f;
  }
  Pixel result = mix_pixels(base, mixed, cover);
  return rgba(result.r, result.g, result.b, alpha);
}
