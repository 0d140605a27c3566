// Transfers: rectangles of pixels into, out of and inside GS memory.
#include "ps2/gs/notes.h"
#include "ps2/gs/uploads.h"

enum { TO_LOCAL, TO_HOST, WITHIN_LOCAL };
enum { FROM_BOTTOM = 1, FROM_RIGHT = 2 };

// One end of a transfer.
typedef struct {
    Buffer buffer;
    uint32_t left, top;
} End;

static End source_end(const Gs *gs, const Upload *transfer) {
    const uint64_t buffers = transfer->buffers;
    return (End){buffer_at(gs->swizzles, GS_GET(buffers, BITBLTBUF, SBP),
                           GS_GET(buffers, BITBLTBUF, SBW), GS_GET(buffers, BITBLTBUF, SPSM)),
                 GS_GET(transfer->corners, TRXPOS, SSAX), GS_GET(transfer->corners, TRXPOS, SSAY)};
}

static End destination_end(const Gs *gs, const Upload *transfer) {
    const uint64_t buffers = transfer->buffers;
    return (End){buffer_at(gs->swizzles, GS_GET(buffers, BITBLTBUF, DBP),
                           GS_GET(buffers, BITBLTBUF, DBW), GS_GET(buffers, BITBLTBUF, DPSM)),
                 GS_GET(transfer->corners, TRXPOS, DSAX), GS_GET(transfer->corners, TRXPOS, DSAY)};
}

ALWAYS_INLINE uint32_t read_pixel(const Gs *gs, const End *end, uint32_t x, uint32_t y) {
    return buffer_read(&end->buffer, gs->vram->bytes, (end->left + x) % COORDINATE_LIMIT,
                       (end->top + y) % COORDINATE_LIMIT);
}

ALWAYS_INLINE void write_pixel(Gs *gs, const End *end, uint32_t x, uint32_t y, uint32_t value) {
    buffer_write(&end->buffer, gs->vram, (end->left + x) % COORDINATE_LIMIT,
                 (end->top + y) % COORDINATE_LIMIT, value);
}

static Uploaded source_of_pixel(const Gs *gs, const End *end, uint32_t x, uint32_t y) {
    return uploads_find(gs, &end->buffer, (end->left + x) % COORDINATE_LIMIT,
                        (end->top + y) % COORDINATE_LIMIT);
}

static NOINLINE void credit_pixel(Gs *gs, const End *end, uint32_t x, uint32_t y, Origin writer) {
    uploads_add(gs, &end->buffer, (end->left + x) % COORDINATE_LIMIT,
                (end->top + y) % COORDINATE_LIMIT,
                (Uploaded){.writer = writer, gs->state.sources[GS_BITBLTBUF].origin, gs->issuer});
}

ALWAYS_INLINE void copy_pixels(Gs *gs, const Upload *transfer, bool credits) {
    const End from = source_end(gs, transfer), to = destination_end(gs, transfer);
    const uint32_t direction = GS_GET(transfer->corners, TRXPOS, DIR);
    for (uint32_t row = 0; row < transfer->height; row++) {
        const uint32_t y = direction & FROM_BOTTOM ? transfer->height - 1 - row : row;
        for (uint32_t column = 0; column < transfer->width; column++) {
            const uint32_t x = direction & FROM_RIGHT ? transfer->width - 1 - column : column;
            const Origin writer = credits ? source_of_pixel(gs, &from, x, y).writer : ORIGIN_NONE;
            write_pixel(gs, &to, x, y, read_pixel(gs, &from, x, y));
            if (credits) credit_pixel(gs, &to, x, y, writer);
        }
    }
}

// Pixels that do not fit in gs.readback are dropped.
static void read_back(Gs *gs, const Upload *transfer) {
    machine_need_memory(gs->machine, gs->readback);
    const End from = source_end(gs, transfer);
    const uint32_t bits = from.buffer.bits, end = gs->readback->size * 8;
    uint32_t bit = 0;
    for (uint32_t y = 0; y < transfer->height; y++)
        for (uint32_t x = 0; x < transfer->width && bit + bits <= end; x++, bit += bits) {
            const uint32_t pixel = read_pixel(gs, &from, x, y);
            uint8_t *at = gs->readback->bytes + bit / 8;
            if (bit % 8) *at |= (uint8_t)(pixel << 4);
            else store_le32(at, pixel);
        }
    memory_mark(gs->readback, 0, MIN(bit / 8 + 4, gs->readback->size));
}

void transfer_start(Gs *gs) {
    const uint64_t *registers = gs->state.registers;
    const Upload transfer = {registers[GS_BITBLTBUF], registers[GS_TRXPOS],
                             GS_GET(registers[GS_TRXREG], TRXREG, RRW),
                             GS_GET(registers[GS_TRXREG], TRXREG, RRH)};
    const uint32_t direction = GS_GET(registers[GS_TRXDIR], TRXDIR, XDIR);
    gs->state.upload = (Upload){};
    if (direction > WITHIN_LOCAL || !transfer.width || !transfer.height) return;
    if (!gs_spend(gs, transfer.width * transfer.height * WORK_PIXEL + WORK_SHAPE)) return;
    if (direction == TO_HOST) {
        read_back(gs, &transfer);
        return;
    }
    const End to = destination_end(gs, &transfer);
    notes_transfer(gs, &to.buffer,
                   (Box){(int32_t)to.left, (int32_t)to.top, (int32_t)(to.left + transfer.width),
                         (int32_t)(to.top + transfer.height)});
    if (direction == TO_LOCAL) gs->state.upload = transfer;
    else if (gs->uploads) copy_pixels(gs, &transfer, true);
    else copy_pixels(gs, &transfer, false);
}

static Origin writer_of_word(const Gs *gs, uint32_t offset) {
    return gs->source_memory ? memory_origin(gs->source_memory, gs->source.address + offset)
                             : ORIGIN_NONE;
}

ALWAYS_INLINE void take_pixels(Gs *gs, const uint8_t *bytes, uint32_t size, bool credits) {
    Upload upload = gs->state.upload;
    const End to = destination_end(gs, &upload);
    const uint32_t bits = to.buffer.bits;
    for (uint32_t i = 0; i < size && upload.y < upload.height; i += 4) {
        upload.spare |= (uint64_t)load_le32(bytes + i) << upload.spare_count;
        upload.spare_count += 32;
        for (; upload.spare_count >= bits && upload.y < upload.height; upload.spare_count -= bits) {
            write_pixel(gs, &to, upload.x, upload.y, (uint32_t)upload.spare);
            if (credits) credit_pixel(gs, &to, upload.x, upload.y, writer_of_word(gs, i));
            upload.spare >>= bits;
            if (++upload.x == upload.width) upload.x = 0, upload.y++;
        }
    }
    gs->state.upload = upload;
}

void gs_upload(Gs *gs, const uint8_t *bytes, uint32_t size) {
    if (!gs->state.upload.width) notes_pixels_without_transfer(gs);
    gs_flush(gs);
    if (gs->uploads) take_pixels(gs, bytes, size, true);
    else take_pixels(gs, bytes, size, false);
}
