// Sixty extraction tasks of six kinds. The texts are made up, and the answers are model-labelled.
import { z } from "zod";

const stay = (city, nights, guests) => ({ city, nights, guests });
const product = (name, price, inStock) => ({ name, price, inStock });
const ticket = (number, priority, team) => ({ number, priority, team });
const order = (...items) => ({ items: items.map(([product, quantity]) => ({ product, quantity })) });
const parcel = (from, to, weightKg, note) => ({ route: { from, to }, weightKg, ...(note && { trackingCode: note }) });

const kinds = [
  {
    kind: "flat object",
    schema: z.object({ city: z.string(), nights: z.number(), guests: z.number() }),
    ask: "Extract the booking.",
    cases: [
      ["Hotel in Oslo, 3 nights, 2 guests.", stay("Oslo", 3, 2)],
      ["We are 4 people and want 7 nights in Lisbon.", stay("Lisbon", 7, 4)],
      ["One guest, two nights, Vienna.", stay("Vienna", 2, 1)],
      ["pls book madrid!! 5 nights, 3 of us", stay("Madrid", 5, 3)],
      ["Booking 8841: Dublin / guests: 6 / nights: 1", stay("Dublin", 1, 6)],
      ["A room for 2 in Prague for 10 nights, breakfast at 8.", stay("Prague", 10, 2)],
      ["Make it 4 nights, not 3. Still Rome, still 5 guests.", stay("Rome", 4, 5)],
      ["Our team of 12 stays in Berlin for 2 nights.", stay("Berlin", 2, 12)],
      ["Flying from Paris, we need a hotel in Athens: 6 nights, 2 guests.", stay("Athens", 6, 2)],
      ["Three guests will spend nine nights in Tokyo.", stay("Tokyo", 9, 3)],
    ],
  },
  {
    kind: "decimal and boolean",
    schema: z.object({ name: z.string(), price: z.number(), inStock: z.boolean() }),
    ask: "Extract the product.",
    cases: [
      ["Kettle, $24.99, in stock.", product("Kettle", 24.99, true)],
      ["The toaster costs 39.50 but is sold out.", product("Toaster", 39.5, false)],
      ["Lamp | 15 EUR | available now", product("Lamp", 15, true)],
      ["Out of stock: Blender (89.00)", product("Blender", 89, false)],
      ["Backpack: was $60, now $45. Plenty in stock.", product("Backpack", 45, true)],
      ["We have 7 left of the umbrella, at 12.75 each.", product("Umbrella", 12.75, true)],
      ["Laptop - $1,299.00 - currently unavailable", product("Laptop", 1299, false)],
      ["Pencil, price 0.80, in stock: yes", product("Pencil", 0.8, true)],
      ["Sorry, no more of the hammer. It was priced at 18.20.", product("Hammer", 18.2, false)],
      ["IN STOCK!!! Mirror only 54.95", product("Mirror", 54.95, true)],
    ],
  },
  {
    kind: "enums",
    schema: z.object({
      number: z.number(),
      priority: z.enum(["low", "medium", "high"]),
      team: z.enum(["billing", "shipping", "security"]),
    }),
    ask: "Extract the ticket.",
    cases: [
      ["Ticket 101, high priority, for the billing team.", ticket(101, "high", "billing")],
      ["#2207 [LOW] Shipping: label is smudged", ticket(2207, "low", "shipping")],
      ["Security should look at ticket 58. Priority is medium.", ticket(58, "medium", "security")],
      ["ticket=940 team=shipping prio=high", ticket(940, "high", "shipping")],
      ["Low priority: billing to resend 2 invoices (ticket 77).", ticket(77, "low", "billing")],
      ["Ticket 315 moved from billing to security, priority high.", ticket(315, "high", "security")],
      ["No. 6620, Billing dept., Medium", ticket(6620, "medium", "billing")],
      ["We lowered ticket 12 from high to low. Shipping owns it.", ticket(12, "low", "shipping")],
      ["MEDIUM / SHIPPING / TICKET 4048", ticket(4048, "medium", "shipping")],
      ["The security team rates ticket 863 as low.", ticket(863, "low", "security")],
    ],
  },
  {
    kind: "list at the root",
    schema: z.array(z.string()),
    ask: "List the countries named in the text, in order.",
    cases: [
      ["We ship to France and Spain.", ["France", "Spain"]],
      ["Offices: Japan, Brazil, Kenya.", ["Japan", "Brazil", "Kenya"]],
      ["The wool comes from Peru.", ["Peru"]],
      ["Norway beat Italy 2-1 on Tuesday.", ["Norway", "Italy"]],
      ["The train leaves Austria, crosses Hungary and ends in Romania.", ["Austria", "Hungary", "Romania"]],
      ["tea from india; coffee from ethiopia", ["India", "Ethiopia"]],
      ["Sales rose in Canada, Mexico, Chile and Egypt.", ["Canada", "Mexico", "Chile", "Egypt"]],
      ["The fair moved from Lyon, France to Porto, Portugal.", ["France", "Portugal"]],
      ["Made in Vietnam, designed in Denmark.", ["Vietnam", "Denmark"]],
      ["Only Iceland has signed so far.", ["Iceland"]],
    ],
  },
  {
    kind: "list of objects",
    schema: z.object({ items: z.array(z.object({ product: z.string(), quantity: z.number() })) }),
    ask: "Extract the order. Write each product as the text does.",
    cases: [
      ["Please send 3 apples and 2 pears.", order(["apples", 3], ["pears", 2])],
      ["12 bolts", order(["bolts", 12])],
      ["chairs x4, tables x2", order(["chairs", 4], ["tables", 2])],
      ["I need five candles and ten plates.", order(["candles", 5], ["plates", 10])],
      ["Order: 6 eggs, 2 lemons, 8 carrots", order(["eggs", 6], ["lemons", 2], ["carrots", 8])],
      ["towels: 20\nsheets: 15", order(["towels", 20], ["sheets", 15])],
      ["By 5 pm we want 40 envelopes.", order(["envelopes", 40])],
      ["- 7 cables\n- 3 adapters", order(["cables", 7], ["adapters", 3])],
      ["Add 9 mugs. Oh, and 4 bowls too.", order(["mugs", 9], ["bowls", 4])],
      ["100 screws, 50 nails and 25 hooks, thanks", order(["screws", 100], ["nails", 50], ["hooks", 25])],
    ],
  },
  {
    kind: "nested, with an optional key",
    schema: z.object({
      route: z.object({ from: z.string(), to: z.string() }),
      weightKg: z.number(),
      trackingCode: z.string().optional(),
    }),
    ask: "Extract the parcel. Leave out what the text does not give.",
    cases: [
      ["A 2 kg parcel from Leeds to York, tracking code AB123.", parcel("Leeds", "York", 2, "AB123")],
      ["From Milan to Turin, 5.5 kg.", parcel("Milan", "Turin", 5.5)],
      ["Tracking ZX900: Boston -> Denver, 12 kg", parcel("Boston", "Denver", 12, "ZX900")],
      ["Send 0.4 kg to Bergen from Oslo.", parcel("Oslo", "Bergen", 0.4)],
      ["origin Lima, destination Quito, weight 30 kg, tracking Q77", parcel("Lima", "Quito", 30, "Q77")],
      ["The box weighs 8 kg. It left Cairo and is going to Tunis.", parcel("Cairo", "Tunis", 8)],
      ["Parcel KL455 (1.25 kg) goes from Perth to Sydney.", parcel("Perth", "Sydney", 1.25, "KL455")],
      ["Geneva to Zurich, 3 kg, no tracking code yet.", parcel("Geneva", "Zurich", 3)],
      ["Arriving in Seoul from Busan: 17 kg, tracking code SB2020.", parcel("Busan", "Seoul", 17, "SB2020")],
      ["22 kg, Dallas to Austin", parcel("Dallas", "Austin", 22)],
    ],
  },
];

export const tasks = kinds.flatMap(({ kind, schema, ask, cases }) =>
  cases.map(([text, answer]) => ({ kind, schema, prompt: `${ask}\n\nText: ${text}`, answer })),
);
