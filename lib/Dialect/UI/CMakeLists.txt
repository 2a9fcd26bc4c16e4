vetsc_tablegen_pair(UIOps.td UIOpsDialect dialect)
vetsc_tablegen_pair(UIOps.td UIOps op)

vetsc_add_library(VetscUIDialect UIOps.cpp LINK MLIRIR)
