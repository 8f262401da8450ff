/** What a tool call that has ended shows of the files it may have made, in no vendor's words. */
export interface ToolCall {
  /** Where the call left the agent. */
  cwd: string;
  /** Where the command began, if not in `cwd`. */
  folder?: string;
  command?: string;
  /** The strings of the call's arguments and result. */
  texts: string[];
  /** Files that the tool says it made on this machine, even if the terminal is remote. */
  made: string[];
  /** Every file that was written in the project during the call, less checkouts and packages. */
  written: string[];
  /** Files that were written with the bytes that they had. A fault in one is still there. */
  rewritten?: string[];
  /** The terminal is on another machine, so the paths in `command` and `texts` are not ours. */
  remote: boolean;
  /** When the caller stops waiting for the answer. */
  deadline: number;
  /** Where pictures must be copied for the agent to read them, if not where they are stored. */
  imageFolder?: string;
}
