from django.test import Client


class Caller:
    def __init__(self):
        self.client, self.token = Client(enforce_csrf_checks=True), ""

    def ask(self, method, route, **fields):
        send, headers = getattr(self.client, method), {"Authorization": f"Bearer {self.token}"}
        answer = send(f"/api/v1/{route}", fields, content_type="application/json", headers=headers).json()
        return answer["error"]["code"] if "error" in answer else answer

    def join(self, code, **fields):
        answer = self.ask("post", "join", code=code, **fields)
        self.token = answer["token"] if isinstance(answer, dict) else ""
        return answer

    @property
    def match(self):
        return self.ask("get", "state")["match"]

    def action(self, name, cell=(None, None)):
        match = self.match
        game = match["game"]
        tokens = {"match": match["code"], "game": game["number"], "turn_token": game["turn_token"]}
        return {"action": name, "row": cell[0], "column": cell[1], **tokens}

    def act(self, name, cell=(None, None)):
        return self.ask("post", "actions", **self.action(name, cell))
