import { expect, test } from 'vitest';
import { packageUsing } from '../../../testing/folder.ts';
import { siteOf } from './testing/site.ts';

// Each app has a list of orders, a page for one, and a handler that ships it and draws that page too.
const APPS: Record<string, [row: string, files: Parameters<typeof siteOf>[0]]> = {
  Flask: [
    'templates/_row.html',
    {
      'app.py': `from shop import bp\napp = Flask(__name__)\napp.register_blueprint(bp, url_prefix='/orders')`,
      'shop.py': `bp = Blueprint('shop', __name__)
@bp.route('', methods=['GET', 'POST'])
def orders():
    if request.method == 'POST':
        db.session.commit()
        return redirect('/')
    return render_template('index.html')
@bp.get('/<int:id>')
@login_required
def order(id): # The page
    return render_template(
        'order.html')
@bp.get('/<int:id>/ship')
def ship(id):
    dispatch(id)
    return render_template('order.html')`,
      'templates/index.html': '',
      'templates/order.html': '{% include "_row.html" %}',
    },
  ],
  "Flask's class-based views": [
    'templates/_row.html',
    {
      'settings.py': `class Config:\n    SHOP_PREFIX = '/orders'`,
      'app.py': `from flask.views import MethodView
app = Flask(__name__)
def orders():
    bp = 120
    return render_template('index.html')
class Order(MethodView):
    def get(self, id):
        return render_template('order.html')
    def post(self, id):
        db.session.commit()
class Ship(Order):
    def get(self, id):
        dispatch(id)
        return render_template('order.html')
def add_all(router, paths, view_func):
    for each in paths:
        router.add_url_rule(each, view_func=view_func)
def mount():
    bp = Blueprint('shop', __name__)
    bp.add_url_rule('', 'orders', orders)
    add_all(bp, paths=['/<int:id>'], view_func=Order.as_view('order'))
    bp.add_url_rule('/<int:id>/ship', view_func=Ship.as_view('ship'))
    app.register_blueprint(bp, url_prefix=app.config['SHOP_PREFIX'])`,
      'templates/index.html': '',
      'templates/order.html': '{% include "_row.html" %}',
    },
  ],
  FastAPI: [
    'templates/_row.html',
    {
      'main.py': `from api import shop\napp = FastAPI()\napp.include_router(shop.router)`,
      'api/shop.py': `router = APIRouter(prefix="/orders")
@router.get("")
async def orders(request: Request):
    return templates.TemplateResponse(request, "index.html")
@router.get("/{order_id}")
async def order(request: Request, order_id: int):
    return templates.TemplateResponse(request, "order.html")
@router.get("/{order_id}/ship")
async def ship(request: Request, order_id: int):
    ORDERS[order_id]["state"] = "shipped"
    return templates.TemplateResponse(request, "order.html")`,
      'templates/index.html': '',
      'templates/order.html': '{% include "_row.html" %}',
    },
  ],
  Django: [
    'shop/templates/shop/_row.html',
    {
      'site/settings.py': `ROOT_URLCONF = "site.urls"`,
      'site/urls.py': `urlpatterns = [path("orders", include("shop.urls"))]`,
      'shop/urls.py': `from . import views
urlpatterns = [path("", views.orders), path("/<int:pk>", login_required(views.OrderView.as_view()))]
urlpatterns += [re_path(r"^/(?P<pk>\\d+)/ship$", views.Ship.as_view())]`,
      'shop/views.py': `from django.contrib.auth.mixins import LoginRequiredMixin as SignedIn
def orders(request):
    return render(request, "shop/index.html")
class OrderView(SignedIn, generic.DetailView):
    model = Order
    def get_context_data(self, **kwargs):
        return super().get_context_data(**kwargs)
class Receipt(generic.DetailView):
    def get_context_data(self, **kwargs):
        self.object.save()
class Ship(OrderView):
    def get(self, request, pk):
        self.get_object().dispatch()
        return super().get(request, pk)`,
      'shop/templates/shop/index.html': '',
      'shop/templates/shop/order_detail.html': '{% include "shop/_row.html" %}',
    },
  ],
  Express: [
    'views/row.ejs',
    {
      'package.json': packageUsing('express'),
      'app.js': `const app = express(); app.use('/orders', auth, require('./routes/shop'));`,
      'routes/shop.js': `const router = express.Router(); const { show, ship } = require('../shop');
      router.route('/').get((req, res) => res.render('index')).post(create);
      router.get('/:id', wrap(show)); router.get('/:id/ship', ship); module.exports = router;`,
      'shop.js': `exports.show = async (req, res) => { const order = await Order.findById(req.params.id); res.render('order', { order }); };
      exports.ship = async (req, res) => { const sent = await fetch(carrier, { method: 'POST' }); res.render('order'); };`,
      'views/index.ejs': '',
      'views/order.ejs': `<%- include('row') %>`,
    },
  ],
  Rails: [
    'app/views/orders/_row.html.erb',
    {
      Gemfile: '',
      'config/routes.rb': `Rails.application.routes.draw do
  resources :orders, only: %i[index show] do
    get :ship, on: :member
  end
end`,
      'app/controllers/orders_controller.rb': `class OrdersController < ApplicationController
  def show
    @order = Order.find(params[:id])
  end
  def ship
    Order.find(params[:id]).dispatch
    render :show
  end
end`,
      'app/views/orders/index.html.erb': '',
      'app/views/orders/show.html.erb': `<%= render 'row' %>`,
    },
  ],
  Laravel: [
    'resources/views/components/row.blade.php',
    {
      artisan: '',
      'routes/web.php': `<?php
      Route::middleware('auth')->prefix('orders')->group(function () {
        Route::view('/', 'orders.index');
        Route::get('/{id}', [OrderController::class, 'show']);
        Route::get('/{id}/ship', function ($id) { Order::find($id)->dispatch(); return view('orders.show'); });
      });`,
      'app/Http/Controllers/OrderController.php': `<?php class OrderController { public function show($id) { return view('orders.show'); } }`,
      'resources/views/orders/index.blade.php': '',
      'resources/views/orders/show.blade.php': '<x-row />',
    },
  ],
  Go: [
    'templates/order.html',
    {
      'go.mod': '',
      'main.go': `func main() {
      http.HandleFunc("/orders", func(w http.ResponseWriter, r *http.Request) {
        pages.ExecuteTemplate(w, "index.html", nil)
      })
      http.HandleFunc("GET /orders/{id}", show)
      http.HandleFunc("GET /orders/{id}/ship", ship)
    }
    func show(w http.ResponseWriter, r *http.Request) {
      pages.ExecuteTemplate(w, "order.html", nil)
    }
    func ship(w http.ResponseWriter, r *http.Request) {
      store.Dispatch(r.PathValue("id"))
      pages.ExecuteTemplate(w, "order.html", nil)
    }`,
      'templates/index.html': '',
    },
  ],
};

test.each(Object.entries(APPS))(
  'opens the pages of %s, and no handler that acts',
  async (_, [row, files]) => {
    const links = ['/orders/clear', '/orders/9/ship', '/orders/9', '/orders/10'];
    const site = siteOf({ ...files, [row]: '' }, { links });
    expect(await site.pages()).toBe('/? /orders/9? /orders?');
    expect(await site.pages(row)).toBe('/orders/9');
    expect((await site.find()).offered).toEqual(['/orders/clear', '/orders/9/ship']);
  },
);

test('offers the route of an edited template whose handler may act', async () => {
  const { find } = siteOf({
    'app.py': `app = Flask(__name__)\n@app.route('/go')\ndef go():\n  count()\n  return render_template('a.html')`,
    'templates/a.html': '',
  });
  expect(await find('templates/a.html')).toMatchObject({
    pages: [{ route: '/' }],
    offered: ['/go'],
  });
});

test("reads Django's patterns that are added later, and a package with a module for each view", async () => {
  const view = (name: string) => `def ${name}(request):\n  return render(request, '${name}.html')`;
  const { pages } = siteOf({
    'settings.py': `ROOT_URLCONF = 'urls'`,
    'urls.py': `from shop import views\nurlpatterns = [path('fares/', views.fares)]
urlpatterns.extend([path('crew/', views.crew.crew)])\nif DEBUG:\n  urlpatterns.append(path('news/', views.news))`,
    'shop/views/__init__.py':
      'from shop.views.fares import fares\nfrom .news import news\nfrom . import crew',
    ...Object.fromEntries(
      ['fares', 'crew', 'news'].map((name) => [`shop/views/${name}.py`, view(name)]),
    ),
  });
  expect(await pages()).toBe('/? /crew/? /fares/? /news/?');
});

test.each(['ticket.html', '_queue.html'])(
  'a page that is only named or worded like %s is not tied to it, where the source says who draws it',
  async (file) => {
    const { find } = siteOf(
      {
        'app.py': `app = Flask(__name__)\n@app.route('/t/<int:id>')\ndef one(id):\n  return render_template('ticket.html')`,
        'templates/ticket.html': '{% include "_queue.html" %}',
        'templates/_queue.html': '<p>Waiting in the queue</p>',
      },
      {
        named: ['/admin/ticket'],
        seen: [{ route: '/admin/ticket', text: 'Waiting in the queue' }],
      },
    );
    expect(await find(`templates/${file}`)).toMatchObject({
      isElsewhere: true,
      unfilled: ['/t/:id'],
    });
  },
);

test('judges on the target the page to which it leads', async () => {
  const { pages } = siteOf(
    {
      'app.py': `app = Flask(__name__)\n@app.route('/go')\ndef go():\n  count()\n  return render_template('a.html')`,
      'templates/a.html': '',
    },
    { seen: [{ route: '/', leadsTo: '/go' }] },
  );
  expect(await pages('templates/a.html')).toBe('/');
});

test("opens PHP's files with their queries, but not those that act", async () => {
  const { pages } = siteOf(
    {
      'index.php': `<?php include 'header.php'; ?><h1>Orders</h1>`,
      'header.php': '<?php session_start(); ?><body>',
      'order.php': `<?php require 'header.php'; if (isset($_POST['note'])) { note(); }
        $row = $db->query("SELECT 1"); ?><h1><?= $row['name'] ?></h1>`,
      'ship.php': `<?php $db->query("UPDATE orders SET sent = 1"); ?><h1>Sent</h1>`,
      'list.php': `<?php if (isset($_GET['drop'])) { drop($_GET['drop']); } ?><h1>All</h1>`,
    },
    { links: ['/order.php?id=3', '/ship.php?id=3', '/list.php?drop=3'] },
  );
  expect(await pages('header.php')).toBe('/ /order.php?id=3');
  expect(await pages()).toBe('/? /order.php?id=3?');
});

test('a word is an id if a template computed the link, and no source spells it', async () => {
  const files = {
    'app.py': `app = Flask(__name__)
@app.get('/<team_id>/')
def bills(team_id):
    return render_template('bills.html')
@app.get('/<team_id>/members/<member_id>')
def member(team_id, member_id):
    return render_template('member.html')`,
    'templates/home.html': `<a href="{{ url_for('bills', team_id=id) }}"></a><a href="{{ url_for('cache.purge') }}"></a>`,
    'templates/bills.html': '',
    'templates/member.html': '',
  };
  const site = siteOf(files, { links: ['/purge/', '/otters/'] });
  expect(await site.pages('templates/bills.html')).toBe('/otters/');
  expect((await site.find()).offered).toEqual(['/purge/']);
  expect(await site.pages('templates/member.html')).toBe('/? /otters/?');
});

test.each([
  ['it is added plainly', '', `app.add_url_rule('/go', view_func=Go.as_view('go'))`, true],
  [
    'only for a POST',
    '',
    `app.add_url_rule('/go', view_func=Go.as_view('go'), methods=['POST'])`,
    false,
  ],
  [
    'its class has a decorator that writes',
    'decorators = [counted]',
    `app.add_url_rule('/go', view_func=Go.as_view('go'))`,
    false,
  ],
  [
    "its class extends another package's",
    '',
    `class Far(Go, Wizard):\n    pass\napp.add_url_rule('/go', view_func=Far.as_view('go'))`,
    false,
  ],
  [
    'a helper changes its path',
    '',
    `def add(to, path, view_func):\n    path = '/v2' + path\n    to.add_url_rule(path, view_func=view_func)\nadd(app, '/go', view_func=Go.as_view('go'))`,
    false,
  ],
  [
    'two configurations differ on its path',
    '',
    `class A:\n    GO = '/go'\nclass B:\n    GO = '/run'\napp.add_url_rule(app.config['GO'], view_func=Go.as_view('go'))`,
    false,
  ],
])('a view with no decorator, when %s', async (_, member, adding, isPage) => {
  const { pages } = siteOf({
    'app.py': `app = Flask(__name__)
def counted(view):
    db.session.commit()
class Go(MethodView):
    ${member}
    def get(self):
        return render_template('a.html')
${adding}`,
  });
  expect(await pages()).toBe(isPage ? '/? /go?' : '/?');
});
