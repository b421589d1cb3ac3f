#include "layers/ze/image_size.hpp"

#include "support/results.hpp"

namespace oclze::test {
namespace {

using testing::FieldsAre;

ze_tracer::ImageSize size_as(ze_image_type_t type,
                             ze_image_format_layout_t layout = ZE_IMAGE_FORMAT_LAYOUT_8_8_8_8) {
  return ze_tracer::size_of({ZE_STRUCTURE_TYPE_IMAGE_DESC, nullptr, 0, type, {layout}, 8, 3, 5, 7});
}

TEST(ImageSize, TakesOnlyTheDimensionsOfTheType) {
  EXPECT_THAT(size_as(ZE_IMAGE_TYPE_1D), FieldsAre(4, 8));
  EXPECT_THAT(size_as(ZE_IMAGE_TYPE_1DARRAY), FieldsAre(4, 8 * 7));
  EXPECT_THAT(size_as(ZE_IMAGE_TYPE_2D), FieldsAre(4, 8 * 3));
  EXPECT_THAT(size_as(ZE_IMAGE_TYPE_2DARRAY), FieldsAre(4, 8 * 3 * 7));
  EXPECT_THAT(size_as(ZE_IMAGE_TYPE_3D), FieldsAre(4, 8 * 3 * 5));
  EXPECT_THAT(size_as(ZE_IMAGE_TYPE_BUFFER), FieldsAre(4, 2));
  EXPECT_THAT(size_as(ZE_IMAGE_TYPE_2D, ZE_IMAGE_FORMAT_LAYOUT_NV12), FieldsAre(0, 8 * 3));
}

}  // namespace
}  // namespace oclze::test
