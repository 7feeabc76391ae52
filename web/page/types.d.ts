// Types that several files share. Nothing here runs.

type Bytes = Uint8Array<ArrayBuffer>;

/** Each file's new bytes, or undefined if it is gone. */
type Changes = Map<string, Bytes | undefined>;

/** Something that a running command shows: text, a warning, progress or a picture. */
type Show = (kind: string, value: any) => void;

/** What Desk.do in web/desk.py returns. */
type Reply = { result?: any; refusal?: string; needs: string; changes: Changes };

/** The build puts this in. It names the file of each part, and gives its size. */
declare const PARTS: Record<string, { file: string; size: number }>;

/** The build puts Pyodide's own scripts in front of worker.js. */
declare function loadPyodide(options: object): Promise<any>;
