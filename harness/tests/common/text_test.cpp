#include "base/text.hpp"

#include <gmock/gmock.h>

namespace clgl::text_parts {

using namespace testing;

TEST(Split, KeepsEmptyPartsInTheirPlaces) {
  EXPECT_THAT(split(",a,,b,", ","), ElementsAre("", "a", "", "b", ""));
  EXPECT_THAT(split("", ","), ElementsAre(""));
}

TEST(Split, TakesALongerSeparatorAsAWhole) { EXPECT_THAT(split("a; b;c; ", "; "), ElementsAre("a", "b;c", "")); }

TEST(NonemptyParts, DropsOnlyWhatIsEmpty) {
  EXPECT_THAT(nonempty_parts(",a,, ,b,", ","), ElementsAre("a", " ", "b"));
  EXPECT_THAT(nonempty_parts(",,", ","), IsEmpty());
  EXPECT_THAT(nonempty_parts("", ","), IsEmpty());
}

TEST(TsvRows, KeepEmptyCellsInTheirPlaces) {
  EXPECT_THAT(tsv_rows("x\ty\tz\n\tb\t\na\t\tc\n"), ElementsAre(ElementsAre("", "b", ""), ElementsAre("a", "", "c")));
}

TEST(TsvRows, AreTheSameWithAnyLineEndsAndBlankLines) {
  for (const auto* text : {"x\ty\na\t\nc\td", "x\ty\r\na\t\r\nc\td\r\n", "x\ty\n\na\t\n \t\r\n\r\nc\td\n\n"})
    EXPECT_THAT(tsv_rows(text), ElementsAre(ElementsAre("a", ""), ElementsAre("c", "d"))) << text;
}

TEST(TsvRows, LeaveOutTheHeading) {
  for (const auto* text : {"", "x\ty", "x\ty\r\n"}) EXPECT_THAT(tsv_rows(text), IsEmpty()) << text;
}

}  // namespace clgl::text_parts
