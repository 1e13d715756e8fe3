// The report of what passes have counted.
#pragma once

#include "pass/report.h"

void statistics_print(Buffer *out, const Step *pipeline, ReportLayout layout);
