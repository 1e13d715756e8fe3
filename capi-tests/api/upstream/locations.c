// Locations of every kind.
#include "support/fixture.h"

SUITE(locations);

static MlirLocation at_line(unsigned line) { return mlirLocationFileLineColGet(context, str("f.c"), line, 2); }

static MlirTypeID type_id(MlirLocation location) { return mlirAttributeGetTypeID(mlirLocationGetAttribute(location)); }

Test(locations, as_attributes) {
  CHECK_TEXT(nowhere, "loc(unknown)");
  CHECK_SAME(mlirLocationGetContext(nowhere), context);
  CHECK(mlirAttributeIsALocation(mlirLocationGetAttribute(nowhere)) && !mlirAttributeIsALocation(attr("1")));
  CHECK(mlirLocationEqual(mlirLocationFromAttribute(attr("loc(\"f.c\":1:2)")), at_line(1)));
  CHECK(!mlirLocationEqual(at_line(1), at_line(2)));
  CHECK(mlirLocationIsNull(mlirLocationFromAttribute(attr("1"))));
}

Test(locations, files) {
  MlirLocation range = mlirLocationFileLineColRangeGet(context, str("f.c"), 1, 2, 3, 4);
  CHECK_TEXT(range, "loc(\"f.c\":1:2 to 3:4)");
  CHECK_TEXT(mlirLocationFileLineColRangeGet(context, str("f.c"), 1, 2, 1, 4), "loc(\"f.c\":1:2 to :4)");
  CHECK_TEXT(at_line(7), "loc(\"f.c\":7:2)");
  CHECK(mlirLocationIsAFileLineColRange(range) && mlirLocationIsAFileLineColRange(at_line(7)));
  CHECK(!mlirLocationIsAFileLineColRange(nowhere));
  CHECK_SAME(type_id(range), mlirLocationFileLineColRangeGetTypeID());
  CHECK_TEXT(mlirLocationFileLineColRangeGetFilename(range), "f.c");
  CHECK_INT(mlirLocationFileLineColRangeGetStartLine(range), 1);
  CHECK_INT(mlirLocationFileLineColRangeGetStartColumn(range), 2);
  CHECK_INT(mlirLocationFileLineColRangeGetEndLine(range), 3);
  CHECK_INT(mlirLocationFileLineColRangeGetEndColumn(range), 4);
  CHECK_INT(mlirLocationFileLineColRangeGetEndLine(at_line(7)), 7);
  CHECK_INT(mlirLocationFileLineColRangeGetEndColumn(at_line(7)), 2);
  CHECK_INT(mlirLocationFileLineColRangeGetStartLine(nowhere), -1);
  CHECK_INT(mlirLocationFileLineColRangeGetEndColumn(nowhere), -1);
}

Test(locations, call_sites) {
  MlirLocation call = mlirLocationCallSiteGet(at_line(1), at_line(2));
  CHECK_TEXT(call, "loc(callsite(\"f.c\":1:2 at \"f.c\":2:2))");
  CHECK(mlirLocationIsACallSite(call) && !mlirLocationIsACallSite(nowhere));
  CHECK_SAME(type_id(call), mlirLocationCallSiteGetTypeID());
  CHECK_SAME(mlirLocationCallSiteGetCallee(call), at_line(1));
  CHECK_SAME(mlirLocationCallSiteGetCaller(call), at_line(2));
}

Test(locations, names) {
  MlirLocation name = mlirLocationNameGet(context, str("x"), at_line(1));
  CHECK_TEXT(name, "loc(\"x\"(\"f.c\":1:2))");
  CHECK(mlirLocationIsAName(name) && !mlirLocationIsAName(nowhere));
  CHECK_SAME(type_id(name), mlirLocationNameGetTypeID());
  CHECK_TEXT(mlirLocationNameGetName(name), "x");
  CHECK_SAME(mlirLocationNameGetChildLoc(name), at_line(1));
  CHECK_SAME(mlirLocationNameGetChildLoc(mlirLocationNameGet(context, str("x"), (MlirLocation){NULL})), nowhere);
}

Test(locations, fused) {
  MlirAttribute none = mlirAttributeGetNull();
  MlirLocation fused = mlirLocationFusedGet(context, LIST(MlirLocation, at_line(1), nowhere, at_line(2)), attr("true"));
  CHECK_TEXT(fused, "loc(fused<true>[\"f.c\":1:2, \"f.c\":2:2])");
  CHECK(mlirLocationIsAFused(fused) && !mlirLocationIsAFused(nowhere));
  CHECK_SAME(type_id(fused), mlirLocationFusedGetTypeID());
  CHECK_SAME(mlirLocationFusedGetMetadata(fused), attr("true"));
  CHECK_INT(mlirLocationFusedGetNumLocations(fused), 2);
  CHECK_INT(mlirLocationFusedGetNumLocations(nowhere), 0);
  MlirLocation parts[2];
  mlirLocationFusedGetLocations(fused, parts);
  CHECK_SAME(parts[0], at_line(1));
  CHECK_SAME(parts[1], at_line(2));
  CHECK_NULL(mlirLocationFusedGetMetadata(mlirLocationFusedGet(context, 2, parts, none)));
  CHECK_SAME(mlirLocationFusedGet(context, LIST(MlirLocation, at_line(1), at_line(1)), none), at_line(1));
  CHECK_SAME(mlirLocationFusedGet(context, 0, NULL, none), nowhere);
}

Test(locations, points_are_equal_only_if_all_their_parts_are) {
  const unsigned numbers[] = {0, 1, 15, 16, 17, 63, 64, 65, 1024, 4000000000U};
  const char *files[] = {"a", "b"};
  for (int round = 0; round < 2; round++) FOR_ROWS(file, files) FOR_ROWS(line, numbers) FOR_ROWS(column, numbers) {
      MlirLocation point = mlirLocationFileLineColGet(context, str(*file), *line, *column);
      const char *text = format("loc(\"%s\":%u:%u)", *file, *line, *column);
      CHECK_TEXT(point, text);
      CHECK_SAME(mlirLocationGetAttribute(point), attr(text));
    }
}
