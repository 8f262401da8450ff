// Whether a server's handler only draws on a GET, and so may be opened.
import { expect, test } from 'vitest';
import { siteOf } from './testing/site.ts';

test.each([
  [true, `rows = []\nfor row in load():\n    rows.append(row)`],
  [true, `form = LoginForm()\nif form.validate_on_submit():\n    login_user(form.user)`],
  [true, `if not current_user.is_admin():\n    return redirect('/')`],
  [true, `if request.method == 'GET':\n    return render_template('a.html')\ndb.commit()`],
  [true, `if not request.POST.get('save'):\n    form = Form()\nelse:\n    db.commit()`],
  [true, `if 'save' not in request.form:\n    return render_template('a.html')\ndb.commit()`],
  [true, `if request.FILES.get('photo'):\n    db.commit()`],
  [false, `if not request.POST.get('save', True):\n    form = Form()\nelse:\n    db.commit()`],
  [false, `if request.POST.get('mode') != 'draft':\n    db.commit()`],
  [false, `if apply(request.form):\n    db.commit()`],
  [false, `if request.form.get('action', 'add') == 'add':\n    db.commit()`],
  [false, `if request.form.get('undo') == None:\n    db.commit()`],
  [true, `if request.form.get('action', '') == 'add':\n    db.commit()`],
  [true, `if request.method == 'POST' and request.form['a'] != '':\n    db.commit()`],
  [true, `if user.is_staff and len(request.POST) > 0:\n    db.commit()`],
  [true, `if request.POST.get('do', '').strip() in ('add', 'drop'):\n    db.commit()`],
  [false, `if request.POST.get('do') in ('add', None):\n    db.commit()`],
  [false, `cart = session['cart']\ncart.append(3)`],
  [false, `session['lang'] = 'de'`],
  [false, `del ORDERS[3]`],
  [false, `size = keep(3)`],
  [false, `draft = get_new_draft()`],
  [true, `guard()`],
  [
    false,
    `if code:\n    form = Form(request.GET)\nelse:\n    form = Form(request.POST or None)\nif form.is_valid():\n    form.save()`,
  ],
  [true, `form = Form(request.POST or None, instance=row)\nif form.is_valid():\n    form.save()`],
  [false, `form = Form(request.POST or None, request.FILES)\nif form.is_valid():\n    form.save()`],
  [false, `form = Form(request.GET or None)\nif form.is_valid():\n    form.save()`],
  [false, `advance(3)`],
  [false, `ticket.close()`],
  [true, `cur.execute('SELECT 1')\nconn.close()`],
  [false, `rows = db.execute("DELETE FROM orders")`],
  [false, `was_done = advance(3)`],
  [false, `if carrier.dispatch(3):\n    return redirect('/')`],
  [false, `if request.args.get('done'): finish()`],
  [false, `if request.method == 'POST' or request.args.get('id'):\n    finish()`],
])('is a page (%s): %s', async (isPage, body) => {
  const { pages } = siteOf({
    'app.py': `app = Flask(__name__)
def guard():
    abort(403)
def get_new_draft():
    return Draft.objects.create()
def keep(id):
    CART.append(id)
def advance(id):
    ORDERS[id].step += 1
@app.route('/go', methods=['GET', 'POST'])
def go():
${body.replace(/^/gm, '    ')}
    return render_template('a.html')`,
  });
  expect(await pages()).toBe(isPage ? '/? /go?' : '/?');
});

test('a handler that hands its answer on is what the other function is', async () => {
  const thin = (name: string) => `@app.route('/${name}')\ndef ${name}():\n  return forms.${name}()`;
  const { pages } = siteOf({
    'app.py': `import forms\napp = Flask(__name__)\n${['team', 'ship', 'data'].map(thin).join('\n')}`,
    'forms.py': `def team():\n  return render_template('crew.html')
def ship():\n  carrier.dispatch()\n  return render_template('crew.html')
def data():\n  return rows()`,
    'templates/crew.html': '',
  });
  expect(await pages()).toBe('/? /team?');
  expect(await pages('templates/crew.html')).toBe('/team');
});

test.each([
  `if not user.is_admin:\n    return show()\n  done = run(RESET)\n  return redirect('/')`,
  `cart = session['cart']\n  cart.append(3)\n  return show()`,
])('a handler that acts is no page for the one that it draws by a helper: %s', async (body) => {
  const { pages } = siteOf({
    'app.py': `app = Flask(__name__)\ndef show():\n  cart = []\n  return render_template('a.html')
@app.route('/go')\ndef go():\n  ${body}`,
  });
  expect(await pages()).toBe('/?');
});

test("a handler is no page if a decorator of the project's writes before it", async () => {
  const site = siteOf({
    'app.py': `app = Flask(__name__)
def confirmed(view):
    def wrapper():
        if 'code' not in session:
            mail.send(new_code())
        return view()
    return wrapper
def staff(view):
    def wrapper():
        g.role = role_of(request)
        return view()
    return wrapper
@app.get('/close')
@confirmed
def close():
    return render_template('close.html')
@app.get('/team')
@staff
def team():
    return render_template('team.html')`,
    'templates/close.html': '',
    'templates/team.html': '',
  });
  expect(await site.pages()).toBe('/? /team?');
});
