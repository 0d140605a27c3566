/** An address in a module's memory; 0 is NULL. */
export type Pointer = number;

type Flag = number;

/** core/include/microcade.h. A structure that C returns is written to a first argument, `out`. */
export interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): Pointer;
  free(pointer: Pointer): void;

  mc_sketch_new(): Pointer;
  mc_sketch_free(sketch: Pointer): void;
  mc_sketch_name_fault(sketch: Pointer, name: Pointer): Pointer;
  mc_sketch_add_file(sketch: Pointer, name: Pointer, bytes: Pointer, size: number): Flag;
  mc_sketch_set_text(sketch: Pointer, text: Pointer, size: number): Flag;
  mc_sketch_set_picture(sketch: Pointer, pixels: Pointer, width: number, height: number): Flag;
  mc_sketch_set(sketch: Pointer, key: Pointer, value: Pointer, line: number): Flag;
  mc_sketch_file(sketch: Pointer, index: number, file: Pointer): Flag;
  mc_sketch_console(sketch: Pointer, whyNot: Pointer): Pointer;
  mc_link_pack(out: Pointer, sketch: Pointer): void;
  mc_link_unpack(sketch: Pointer, bytes: Pointer, size: number): Pointer;

  mc_help(language: Pointer): Pointer;

  mc_cache_new(): Pointer;
  mc_build(sketch: Pointer, seed: number, cache: Pointer): Pointer;
  mc_program_free(program: Pointer): void;
  mc_program_diagnostic(program: Pointer, index: number, diagnostic: Pointer): Flag;
  mc_program_output(out: Pointer, program: Pointer): void;
  mc_program_export(program: Pointer, index: number, file: Pointer): Flag;
  mc_program_symbol(program: Pointer, name: Pointer, symbol: Pointer): Flag;
  mc_sdk_file(console: Pointer, index: number, file: Pointer): Flag;

  mc_machine_start(program: Pointer, keepOrigins: Flag): Pointer;
  mc_machine_free(machine: Pointer): void;
  mc_machine_run_frame(machine: Pointer): Flag;
  mc_machine_frame(machine: Pointer): number;
  mc_machine_frame_rate(machine: Pointer): number;
  mc_machine_picture(out: Pointer, machine: Pointer): void;
  mc_machine_diagnostic(machine: Pointer, index: number, diagnostic: Pointer): Flag;
  mc_machine_take_output(out: Pointer, machine: Pointer): void;
  mc_machine_button(machine: Pointer, bit: number): Pointer;
  mc_machine_set_pad(machine: Pointer, buttons: number): void;
  mc_machine_register_name(machine: Pointer, index: number, bits: Pointer): Pointer;
  mc_machine_memory_name(machine: Pointer, index: number, size: Pointer): Pointer;
  mc_machine_get(machine: Pointer, name: Pointer, value: Pointer): Flag;
  mc_machine_memory(machine: Pointer, name: Pointer, content: Pointer): Flag;
  mc_machine_origin(machine: Pointer, name: Pointer, address: number, position: Pointer): Flag;

  mc_snapshot_take(machine: Pointer): Pointer;
  mc_snapshot_restore(machine: Pointer, snapshot: Pointer): void;
  mc_snapshot_free(snapshot: Pointer): void;

  mc_debugger_start(program: Pointer): Pointer;
  mc_debugger_free(self: Pointer): void;
  mc_debugger_machine(self: Pointer): Pointer;
  mc_debugger_run_frame(self: Pointer): Flag;
  mc_debugger_seek(self: Pointer, frame: number, mostFrames: number): Flag;
  mc_debugger_clear_stops(self: Pointer): void;
  mc_debugger_break_at(self: Pointer, file: Pointer, line: number): Flag;
  mc_debugger_watch(self: Pointer, memory: Pointer, address: number, size: number): Flag;
  mc_debugger_cursor(self: Pointer): number;
  mc_debugger_set_cursor(self: Pointer, step: number): Pointer;
  mc_debugger_move(self: Pointer, move: number, backwards: Flag): Pointer;
  mc_debugger_pick(self: Pointer, x: number, y: number): Pointer;
  mc_debugger_line_pixels(self: Pointer, file: Pointer, line: number): Pointer;
  mc_debugger_absences(self: Pointer): Pointer;
  mc_debugger_partial_picture(self: Pointer, by: number, count: number): Pointer;
  mc_debugger_commands(self: Pointer, first: number, count: number): Pointer;
  mc_debugger_geometry(self: Pointer): Pointer;
  mc_debugger_profile(self: Pointer): Pointer;
  mc_debugger_listing(self: Pointer): Pointer;
  mc_debugger_symbols(self: Pointer): Pointer;
  mc_debugger_moment(self: Pointer): Pointer;
  mc_debugger_memory(self: Pointer, name: Pointer, address: number, rows: number): Pointer;
  mc_debugger_inspect(self: Pointer, title: Pointer): Pointer;
  mc_debugger_picture(out: Pointer, self: Pointer, index: number): void;
}
