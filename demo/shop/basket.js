const items = [
  { name: 'Pour-over kettle', detail: 'Matte black, 0.9 l', price: 24, colour: '#c7d2fe' },
  { name: 'Filter papers', detail: 'Unbleached, 100 sheets', price: 6, colour: '#fde68a' },
  { name: 'House blend', detail: 'Whole beans, 250 g', price: 12, colour: '#fecdd3' },
];
const delivery = 0;

const money = (amount) => `$${amount.toFixed(2)}`;
const subtotal = items.reduce((sum, item) => sum + item.price, 0);

const row = ({ name, detail, price, colour }) => `
  <li>
    <span class="swatch" style="background: ${colour}"></span>
    <span class="name">${name}<small>${detail}</small></span>
    <span>${money(price)}</span>
  </li>`;

const basket = () => `
  <header><strong>Sample shop</strong><nav>Coffee <b>Basket</b></nav></header>
  <main>
    <section>
      <h1>Your basket</h1>
      <ul>${items.map(row).join('')}</ul>
    </section>
    <aside>
      <h2>Summary</h2>
      <p><span>Subtotal</span><span>${money(subtotal)}</span></p>
      <p><span>Delivery</span><span>${delivery ? money(delivery) : 'Free'}</span></p>
      <p class="total"><span>Total</span><span>${money(subtotal + delivery)}</span></p>
      <button class="order">Place order</button>
      <button class="later">Save for later</button>
    </aside>
  </main>`;

document.querySelector('#root').innerHTML = basket();
