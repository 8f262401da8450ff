/** What an install did, and what it left for the user to do. */
export function Steps({ steps }: { steps: string[] }) {
  return (
    <div className="steps muted selectable" role="status">
      {steps.map((step) => (
        <p key={step}>{step}</p>
      ))}
    </div>
  );
}
