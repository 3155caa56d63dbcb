"""The job-mix formula: `sheet` says what it holds, and `page` and `workbook` lay that out on one sheet of paper."""
