import type { Admin } from "../state/admin";

export interface PageSignature {
  Args: {
    admin: Admin;
    /** The second part of the page's address. A page is made anew when it changes. */
    id?: string;
  };
}
