#include "media/yuv.h"

static const struct {
  int code;
  PxwPrimaries primaries;
} wide_gamuts[] = {
    {PXW_PRIMARIES_BT2020,
     {{0.708F, 0.292F}, {0.17F, 0.797F}, {0.131F, 0.046F}, {0.3127F, 0.329F}}},
    {11 /* DCI-P3 */, {{0.68F, 0.32F}, {0.265F, 0.69F}, {0.15F, 0.06F}, {0.314F, 0.351F}}},
    {12 /* Display P3 */, {{0.68F, 0.32F}, {0.265F, 0.69F}, {0.15F, 0.06F}, {0.3127F, 0.329F}}},
};

PxwPrimaries pxw_primaries_from_code(int code)
{
  for (guint i = 0; i < G_N_ELEMENTS(wide_gamuts); i++)
    if (wide_gamuts[i].code == code)
      return wide_gamuts[i].primaries;
  return (PxwPrimaries){0};
}

int pxw_primaries_to_code(const PxwPrimaries *primaries)
{
  for (guint i = 0; i < G_N_ELEMENTS(wide_gamuts); i++)
    if (pxw_primaries_equal(&wide_gamuts[i].primaries, primaries))
      return wide_gamuts[i].code;
  return 0;
}
