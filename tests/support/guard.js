/** Notes what no page may do: log an error, throw, break its policy or ask another origin. */
export class Guard {
  /** @type {string[]} */
  #seen = [];
  /** @type {(RegExp | string)[]} */
  #allowed = [];

  /**
   * @param {import("@playwright/test").BrowserContext} context
   * @param {string} home An address on the site's origin.
   */
  async watch(context, home) {
    context.on("console", (message) => {
      if (message.type() !== "error") return;
      this.#seen.push(`console: ${message.text()} (${message.location().url})`);
    });
    context.on("weberror", (thrown) => this.#seen.push(`uncaught: ${thrown.error().message}`));
    context.on("request", (request) => {
      const { protocol, origin, href } = new URL(request.url());
      if (protocol.startsWith("http") && origin !== new URL(home).origin) {
        this.#seen.push(`request: ${href}`);
      }
    });
    await context.addInitScript(() => {
      addEventListener("securitypolicyviolation", (event) => {
        console.error(`policy ${event.violatedDirective} blocked ${event.blockedURI}`);
      });
    });
  }

  /**
   * Lets through what a test causes on purpose.
   * @param {RegExp | string} pattern A string must start the problem's text.
   */
  allow(pattern) {
    this.#allowed.push(pattern);
  }

  /** Everything seen and not allowed. */
  problems() {
    return this.#seen.filter((problem) =>
      this.#allowed.every((pattern) =>
        typeof pattern === "string" ? !problem.startsWith(pattern) : !pattern.test(problem),
      ),
    );
  }
}
