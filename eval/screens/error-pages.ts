// Unhandled-error pages as servers and routers write them, and pages that only talk about errors.

const page = (content: string, style = '') =>
  `<div style="position: fixed; inset: 0; padding: calc(var(--top) + 12px) 12px; line-height: 1.45; overflow-wrap: anywhere; ${style}">${content}</div>`;
const pre = (text: string) => `<pre style="margin-top: 8px; font-size: 13px">${text}</pre>`;
const DARK = 'background: #1e1e1e; color: #d4d4d4';

const NODE_ERROR = "TypeError: Cannot read properties of undefined (reading 'price')";
const NODE_TRACE = `${NODE_ERROR}
    at total (/srv/shop/cart.js:12:31)
    at Layer.handleRequest (/srv/shop/node_modules/router/lib/layer.js:152:17)
    at next (/srv/shop/node_modules/router/lib/route.js:157:13)
    at Route.dispatch (/srv/shop/node_modules/router/lib/route.js:117:3)`;

export const expressError = (dark = false) => page(pre(NODE_TRACE), dark ? DARK : '');

export const javaTrace = () =>
  page(
    pre(`java.lang.IllegalStateException: Cart is not attached
  at com.shop.CartFragment.total(CartFragment.kt:41)
  at com.shop.CartFragment.onViewCreated(CartFragment.kt:27)
  at android.os.Handler.dispatchMessage(Handler.java:106)
  at android.os.Looper.loop(Looper.java:223)`),
  );

const KOTLIN_FRAMES = [
  'Cart.total(Cart.kt:41)',
  'CartScreen.draw(CartScreen.kt:27)',
  'Main.run(Main.kt:9)',
].map((frame) => `at com.shop.${frame}`);
const KOTLIN_TRACE = ['java.lang.ArithmeticException: divide by zero', ...KOTLIN_FRAMES];

export const crashHandler = () =>
  page(`<h1>Sorry, Shop crashed</h1><p>We have been told about it.</p><p>Version 2.4</p>
    <p>RESTART</p><p>SEND REPORT</p><p>CLOSE</p>${pre(KOTLIN_TRACE.join('\n'))}`);

export const nativeCrashAlert = () =>
  page(
    `<h3>A fatal error occurred</h3><p>Please restart the app</p>${['objc_exception_throw + 48', '_dispatch_call_block + 24', 'UIApplicationMain + 340'].map((name, at) => `<p>${at} UIKitCore<br>0x00000001a2b${at}c4d8<br>${name}</p>`).join('')}`,
    'display: grid; align-content: center; text-align: center',
  );

const BARE_NAMES = [
  'CartScreen',
  'renderWithHooks',
  'updateFunctionComponent',
  'beginWork',
  'performUnitOfWork',
  'workLoopSync',
  'renderRootSync',
].join('\n');

export const bareNames = (title: string) => page(`<h2>${title}</h2>${pre(BARE_NAMES)}`);

export const logViewer = (title: string, entries: string[]) =>
  page(`<h2>${title}</h2>${pre([...entries, ...KOTLIN_TRACE].join('\n'))}`);

export const pythonNotFound = () =>
  page('<h1>Error response</h1><p>Error code: 404</p><p>Message: File not found.</p>');

export const pythonTrace = () =>
  page(
    pre(`Traceback (most recent call last):
  File "/srv/shop/app.py", line 14, in cart
    return render(total(items))
  File "/srv/shop/prices.py", line 3, in total
    return amount / count
ZeroDivisionError: division by zero`),
  );

export const dartTrace = (message: string) =>
  page(
    pre(`${message}
#0      Cart.total (package:shop/models/cart.dart:31:22)
#1      CartPage.build (package:shop/pages/cart_page.dart:58:14)
#2      StatefulElement.build (package:flutter/src/widgets/framework.dart:5729:27)
#3      Element.rebuild (package:flutter/src/widgets/framework.dart:5333:7)`),
  );

export const railsError = () =>
  page(`<h2 style="padding: 12px; background: #c00; color: #fff">ActionController::ParameterMissing in CartsController#update</h2>
    <h3 style="color: #c00">param is missing or the value is empty: cart</h3>
    <p>Extracted source (around line #21):</p>${pre('21    params.require(:cart)')}
    ${pre("app/controllers/carts_controller.rb:21:in 'update'")}`);

export const phpError = () =>
  page(`<h1>Your cart</h1><p>3 items, arriving Thursday</p><br>
    <b>Fatal error</b>: Uncaught DivisionByZeroError: Division by zero in /srv/shop/cart.php:8 Stack trace: #0 {main} thrown in <b>/srv/shop/cart.php</b> on line <b>8</b>`);

export const djangoError = (name = 'KeyError') =>
  page(
    `<h1 style="font-weight: normal">${name} at /cart/</h1><p style="font-size: 22px; color: #575757">'price'</p>
    <pre style="font: 13px/20px sans-serif"><b>Request Method:</b> GET
<b>Request URL:</b> http://localhost:8000/cart/
<b>Exception Type:</b> ${name}
<b>Exception Location:</b> /srv/shop/views.py, line 9, in cart</pre>`,
    'bottom: 55%; background: #ffc',
  );

export const routerError = () =>
  page(`<h2>Unexpected Application Error!</h2><h3><i>cart is not defined</i></h3>
    <div style="background: #ddd">${pre(NODE_TRACE)}</div><p>Hey developer</p>
    <p>You can provide a way better UX than this when your app throws errors by providing your own ErrorBoundary.</p>`);

export const nextProductionError = () =>
  page(
    'Application error: a client-side exception has occurred (see the browser console for more information).',
    'display: grid; place-items: center; font-size: 14px',
  );

export const serverError = () =>
  page(
    `<h1>Internal Server Error</h1><p>The server encountered an internal error and was unable to complete your request.</p>`,
  );

export const errorBoundary = () =>
  page(
    `<h2>Something went wrong</h2><p>${NODE_ERROR}</p><p style="color: #06f">Try again</p>`,
    'display: grid; align-content: center; gap: 14px; padding: 32px',
  );

export const expoRouterBoundary = () =>
  page(
    `<h1 style="font-size: 40px">Something went wrong</h1><p>Error: The cart could not find its provider. This usually means that the component was rendered outside of the layout that holds it, or that two copies of the library are installed. Move the provider up to the root layout and make sure that only one copy is in the bundle.</p>
    <b style="position: absolute; inset: auto 24px calc(var(--bottom) + 24px); padding: 12px; border: 2px solid; text-align: center">Retry</b>`,
    'padding-inline: 24px; background: #000; color: #fff',
  );

/** A site's own navigation, above and beside its content. */
export const inSite = (content: string) =>
  page(
    `<p style="padding: 16px; background: #14365c; color: #fff">Shop Admin</p>
    <div style="display: flex; gap: 60px; padding: 16px"><p>Orders<br>Products<br>Customers<br>Reports</p><div>${content}</div></div>`,
    'padding: 0',
  );

export const underNavigation = (content: string) =>
  page(
    `<p style="padding: 16px; background: #14365c; color: #fff">Shop Developers</p><div style="padding: 16px">${content}</div>`,
    'padding: 0',
  );

export const notice = (title: string, detail: string, button: string) =>
  page(
    `<h2>${title}</h2><p>${detail}</p><p style="color: #06f">${button}</p>`,
    'display: grid; align-content: center; gap: 14px; text-align: center',
  );

export const docsPage = (title = NODE_ERROR) =>
  page(`<h2>${title}</h2>
    <p>This error occurs when your code reads a property of a value that has not been set yet. It is most often seen while data is still on its way from the server.</p>
    <div style="background: #f3f3f3">${pre(NODE_TRACE)}</div><h3>How to fix it</h3>
    <p>Check that the value exists before you read from it, or give it a default. If your app keeps stopping, tap Close app and look at the log for the first line that mentions your own code.</p>`);

export const codeEditor = () =>
  page(
    `<p>File &nbsp; Edit &nbsp; Selection &nbsp; View &nbsp; Terminal</p><p>cart.js</p>
    ${pre(`1  export function total(items) {
2    if (!items) throw new TypeError('Failed to compile the cart');
3    let sum = 0;
4    for (const item of items) sum += item.offer.price;
5    return sum;
6  }`)}<p style="margin-top: 60px">PROBLEMS &nbsp; OUTPUT &nbsp; TERMINAL</p>${pre(`$ node cart.js\n${NODE_TRACE}`)}`,
    DARK,
  );

export const issueList = () =>
  page(
    `<h2>Issues</h2>${[
      NODE_ERROR,
      'ReferenceError: cart is not defined',
      'RangeError: Invalid time value',
    ]
      .map(
        (title, i) =>
          `<p style="margin-top: 18px"><b>${title}</b><br>cart.js:${i + 12} &nbsp; Seen ${i + 2} hours ago by 14 users<br>Assign &nbsp; Resolve</p>`,
      )
      .join('')}`,
  );

export const invalidForm = () =>
  page(`<h1>Sign in</h1><p style="padding: 14px; background: #d11a26; color: #fff">Error: wrong email or password</p>
    <p style="margin-top: 20px">Email</p><p style="height: 44px; border: 1px solid red"></p><p style="color: red">This field is required</p>`);

/** An app whose header and body happen to have an error screen's colours. */
export const brandedApp = (header: string, body: string, text = '#fff', last = 'Log a workout') =>
  page(
    `<h2 style="padding: calc(var(--top) + 14px) 16px 14px; background: ${header}">Workouts</h2>
    ${['Morning run 00:31:12', 'Evening swim 00:45:03', 'Long ride 02:10:55', 'Call a coach', last].map((row) => `<p style="padding: 16px">${row}</p>`).join('')}`,
    `padding: 0; background: ${body}; color: ${text}`,
  );
