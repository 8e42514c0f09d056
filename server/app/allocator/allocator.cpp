// Asks jemalloc for huge pages. A tick touches memory all over the heap, and with small pages much
// of its time goes into translating addresses. MALLOC_CONF=thp:default in the environment undoes
// this.
extern "C" {
const char* malloc_conf = "thp:always,metadata_thp:auto";
}
