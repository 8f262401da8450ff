import { describe, expect, test } from 'vitest';
import { linesInDoubt } from './uncounted.ts';

/** A plus marks the edited lines. */
function doubtsIn(file, marked, { words = [], asked = [], shown = {}, isOnlyCause = false } = {}) {
  const text = marked.replace(/^\+/gm, '');
  const addedAt = marked.split('\n').flatMap((line, index) => (line[0] === '+' ? index + 1 : []));
  const screen = { before: { nodes: [] }, after: { nodes: words.map((each) => ({ text: each })) } };
  const requests = asked.map((each) => {
    const [method, route] = each.split(' ');
    return { method, url: `http://localhost${route}` };
  });
  return linesInDoubt(
    { file, text, addedAt, added: '', removed: '' },
    { screens: [screen], requests, shown: new Map(Object.entries(shown)), isOnlyCause },
  );
}

describe("in a server's code", () => {
  const VIEWS = `@shop.route("/orders")
def orders():
+    rows = Order.query.limit(20)
    return render_template("orders.html", rows=rows)

@shop.route("/orders", methods=["POST"])
def add_order(
    user: User,
) -> Response:
+    order = Order(request.form["size"])
+    flash(f"Order {order.id} is placed")
    return redirect("/orders")`;

  test.each([
    ['nothing tells of either handler', {}, [3, 10, 11]],
    ['the page was asked for', { asked: ['GET /shop/orders'] }, [10, 11]],
    ['its template was shown', { shown: { '/app/templates/orders.html': '' } }, [10, 11]],
    ['the form was sent too', { asked: ['GET /orders', 'POST /orders'] }, []],
    ['its words came up', { asked: ['GET /orders'], words: ['Order 7 is placed'] }, []],
    ['the change may come from either', { isOnlyCause: true }, [3, 10, 11]],
  ])('each function needs a sign: %s', (_, signs, lines) => {
    expect(doubtsIn('/app/views.py', VIEWS, signs)).toEqual(lines);
  });

  test("a word in a route's path is not its method", () => {
    const code = '@app.route("/post/<int:id>")\ndef show(id):\n+    return load(id)';
    expect(doubtsIn('/app/views.py', code, { asked: ['GET /post/7'] })).toEqual([]);
    expect(doubtsIn('/app/views.py', code, { asked: ['GET /'] })).toEqual([3]);
  });

  const STATUS = `app.get('/status', (request, response) => {
+  if (request.user.isLate) {
+    charge(request.user);
+    notes.push('Your payment is late');
+  } else {
+    notes.push('All is paid');
+  }
  response.send(page(notes));
});`;

  test('so does each branch', () => {
    const asked = ['GET /status'];
    const paid = { asked, words: ['All is paid'], isOnlyCause: true };
    expect(doubtsIn('/app/server.js', STATUS, paid)).toEqual([3, 4]);
    const both = { asked, words: ['All is paid', 'Your payment is late'] };
    expect(doubtsIn('/app/server.js', STATUS, both)).toEqual([]);
  });

  test('a change with one possible cause is sign enough', () => {
    const code = `class Cart
  def total
    if member?
+      sum * 0.9
    end
  end
end`;
    expect(doubtsIn('/app/cart.rb', code, { isOnlyCause: true })).toEqual([]);
    expect(doubtsIn('/app/cart.rb', code)).toEqual([4]);
    const shown = { '/app/views/cart/show.html.erb': '<%= @cart.total %>' };
    expect(doubtsIn('/app/cart.rb', code, { shown })).toEqual([4]);
    expect(doubtsIn('/app/cart.rb', code.replace('if member?', 'begin'), { shown })).toEqual([]);
  });

  test('a helper runs with its caller, and a guard is not worth a word', () => {
    const code = `+import "sort"
+func (s *Shop) newest(rows []Row) []Row {
+	return rows[:5]
+}
func (s *Shop) list(w http.ResponseWriter, r *http.Request) {
+	rows, err := s.load()
+	if err != nil {
+		return
+	}
+	rows = s.newest(rows)
	pages.ExecuteTemplate(w, "list.html", rows)
}`;
    expect(doubtsIn('/app/shop.go', code, { shown: { '/app/list.html': '' } })).toEqual([]);
    expect(doubtsIn('/app/shop.go', code)).toEqual([2, 3, 6, 7, 8, 10]);
  });
});

test('in a production build, a shown component has run, and its handler may not have', () => {
  const code = `export function Cart({ rows }) {
+  const total = rows.reduce((sum, row) => {
+    return sum + row.price;
+  }, 0);
  const pay = useCallback(async () => {
+    await send(total);
  }, [total]);
  return <button onClick={pay}>{total}</button>;
}`;
  expect(doubtsIn('/app/Cart.tsx', code, { shown: { '/app/Cart.tsx': '' } })).toEqual([6]);
});
