// The pages behind slabs.
#include "support/slab.h"

static void list(SlabPage **head, SlabPage *page) {
  page->next = *head;
  page->link = head;
  if (page->next) page->next->link = &page->next;
  *head = page;
}

static void unlist(SlabPage *page) {
  *page->link = page->next;
  if (page->next) page->next->link = page->link;
  page->link = NULL;
}

// A small context touches its pages only as far as it uses them. A larger one fetches a batch at a time.
enum { LAZY_CHUNKS = 3, BATCH = 4 * SLAB_PAGE };

static void add_chunk(Slabs *slabs) {
  size_t size = (size_t)BATCH << MIN(slabs->chunks.size, 5);
  char *chunk = mem_alloc(size + SLAB_PAGE);
  vec_push(&slabs->chunks, chunk);
  slabs->unused = chunk + (-(uintptr_t)chunk & (SLAB_PAGE - 1));
  slabs->unused_size = size;
}

static SlabPage *take_empty_page(Slabs *slabs) {
  SlabPage *page = slabs->empty;
  if (page) {
    unlist(page);
  } else {
    if (!slabs->unused_size) add_chunk(slabs);
    if (slabs->chunks.size > LAZY_CHUNKS && slabs->unused_size % BATCH == 0) mem_populate(slabs->unused, BATCH);
    page = (SlabPage *)slabs->unused;
    slabs->unused += SLAB_PAGE;
    slabs->unused_size -= SLAB_PAGE;
  }
  *page = (SlabPage){.fresh = sizeof *page};
  return page;
}

void *slab_alloc_slow(Slabs *slabs, size_t size) {
  if (size > SLAB_LARGEST) return mem_alloc(size);
  for (SlabPage **pages = &slabs->with_room[size / 8];; unlist(*pages)) {
    if (!*pages) list(pages, take_empty_page(slabs));
    void *block = slab_page_take(*pages, size);
    if (block) return block;
  }
}

void slab_relist(Slabs *slabs, SlabPage *page, size_t size) {
  if (page->link) unlist(page);
  list(page->used ? &slabs->with_room[size / 8] : &slabs->empty, page);
}

void slabs_release(Slabs *slabs) {
  FOR_EACH(chunk, slabs->chunks) free(chunk);
  vec_free(&slabs->chunks);
}
