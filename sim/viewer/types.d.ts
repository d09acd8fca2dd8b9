// The shapes that the page's modules share. docs/trace-files.md describes those of the event stream.

type Value = number | string;

interface Code {
  /** Empty for an instruction that is the front end's own. */
  text: string;
  role: 'load' | 'store' | 'atomic' | 'fence' | 'branch' | 'other';
  source: string;
  line: number;
  /** Of a branch. */
  target?: number;
}

interface Line {
  line: number;
  name: string;
  locations: number[];
}

interface Header {
  name: string;
  description: string;
  file: string;
  machine: string;
  config: Record<'window' | 'store_buffer' | 'invalidate_queue' | 'sets' | 'ways' | 'line' | 'bus_latency', number>;
  protocol: {
    name: string;
    states: { name: string; meaning: string; dirty: boolean }[];
    edges: [from: string, trigger: string, to: string][];
  };
  rules: Record<string, { name: string; meaning: string }>;
  locations: { name: string; initial: Value }[];
  lines: Line[];
  threads: { name: string; code: Code[] }[];
}

/** Each kind has only some of these fields. */
interface RunEvent {
  cycle: number;
  core: number;
  kind: string;
  id: number;
  pc: number;
  location: number;
  value: Value;
  flag: boolean;
  source: string;
  rule: string;
  other: number;
  barrier: number;
  cause: string;
  line: number;
  trigger: string;
  from: string;
  to: string;
  peer: number;
  values: Value[];
  /** The rest is added by the page. */
  index: number;
  instruction?: Instruction;
  /** What a stall waits for. */
  behind?: Instruction;
}

interface Reordering {
  core: number;
  earlier: number;
  later: number;
  cycle: number;
  mechanism: string;
  title: string;
  how: string;
  sighting: string;
  remedy: string;
  instances: [earlier: number, later: number, cycle: number][];
}

interface End {
  outcome: string;
  seed: string | null;
  remarks: string[];
  cycles: number;
  from: number;
  to: number;
  story: {
    summary: string;
    reorderings: Reordering[];
    left_out: number;
    barriers: { core: number; pc: number; cycles: number; text: string }[];
    idle_barriers: string;
  };
}

interface Stall {
  start: RunEvent;
  end?: RunEvent;
  behind?: Instruction;
}

interface Instruction {
  core: number;
  id: number;
  pc: number;
  code: Code;
  fetch: RunEvent;
  /** Its own events, in order. */
  events: RunEvent[];
  stalls: Stall[];
  /** Of a fence: the stalls of other instructions that it causes. */
  holds: Stall[];
  /** The load that counted. */
  load?: RunEvent;
  /** The store that it read; none for a starting value. */
  readFrom?: RunEvent | Instruction;
  buffer?: RunEvent;
  store?: RunEvent;
  retire?: RunEvent;
  squash?: RunEvent;
  /** The event with which it leaves the core. */
  end?: RunEvent;
  /** The latest end of it and of every instruction that its core fetched before it. */
  horizon: { index: number; cycle: number };
}

/** What a cache or the memory holds of a line, from one event on. */
interface Copy {
  event: RunEvent;
  state: string;
  values: Value[];
  /** The queued invalidation, while loads can still hit the copy. */
  stale?: RunEvent;
}

interface Transfer {
  request: RunEvent;
  data?: RunEvent;
}

interface Overtaking {
  /** From 1, as the story numbers them. */
  number: number;
  seen: boolean;
  cycle: number;
  earlier: Instruction;
  later: Instruction;
}

interface Run {
  label: string;
  header: Header;
  end: End;
  events: RunEvent[];
  lines: Map<number, Line>;
  /** For each core, in the order of fetching. */
  instructions: Instruction[][];
  /** For each core, the history of each line. */
  copies: Map<number, Copy[]>[];
  memory: Map<number, Copy[]>;
  transfers: Transfer[];
  writeBacks: RunEvent[];
  finishes: (RunEvent | undefined)[];
  /** By cycle. */
  overtakings: Overtaking[];
  /** The most that any core's parts ever hold. */
  peak: { window: number; buffer: number; lines: number };
}

/** A place in a run: a cycle, and how many events have happened. */
interface Moment {
  cycle: number;
  count: number;
}

interface Flight {
  instruction: Instruction;
  /** Its latest event so far. */
  last: RunEvent;
  stall?: Stall;
  /** Whether it was fetched after a guess that has yet to retire. */
  speculative: boolean;
}

interface CoreState {
  window: Flight[];
  buffer: Flight[];
  /** What has retired in this cycle, stores that went to the buffer aside. */
  retired: Flight[];
  /** What a squash of this cycle discarded. */
  squashed: Instruction[];
  copies: { line: Line; copy: Copy }[];
  finished: boolean;
}

interface Outcome {
  id: string;
  note: string;
  why: string;
  possible: boolean;
  surprising: boolean;
  run: number | null;
}

interface PageData {
  /** Of a page without a run. */
  title?: string;
  labels: string[];
  shown: number[];
  outcomes: { label: string; notice: string; rows: Outcome[]; left_out: number }[];
  panels: { title: string; kind: string; data: unknown }[];
}

/** All that the URL's fragment keeps. */
interface Position {
  runs: number[];
  cycle: number;
  /** How many events of the first run have happened, when the cursor is inside a cycle. */
  event?: number;
  /** The cache line whose history is open: a place in `runs`, a core and a line. */
  line?: [side: number, core: number, line: number];
  /** 0 for the run, else a panel's number. */
  tab: number;
}

type Child = Node | string | false | undefined | Child[];

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}
