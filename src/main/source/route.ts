/** A route that the source declares. Files are named relative to the project, with `/`. */
export interface DeclaredRoute {
  pattern: string;
  /** Opening it only shows something. One that is no page still keeps wider patterns off its path. */
  isPage: boolean;
  /** A router in the browser draws it. */
  isClientRoute?: boolean;
  /** That router reads the address only as the page loads. */
  needsLoad?: boolean;
  /** Whether that router keeps it in the fragment, if the source tells. */
  isHashed?: boolean;
  /** Its parameters are in the query, and no value of them makes it act. */
  takesQuery?: boolean;
  /** The same for pages of which one stands for all. By default, its pattern. */
  template?: string;
  /** The files that it draws itself. */
  own: string[];
  /** Its layouts. */
  wrappers: string[];
  /** The tables and handlers that declare it. They name the files of other routes too. */
  declaredIn: string[];
}
