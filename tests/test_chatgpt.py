"""Signing in with a ChatGPT plan, against a loopback server that follows OpenAI's documented flow."""

import base64
import hashlib
import json
import time
from urllib.parse import parse_qsl, urlsplit

import httpx2
import pytest

from .checks import every
from .file_keyring import entries
from .scripts import able
from .server import Raw
from .terminal import Session
from .test_choosing import stored_anywhere


def encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def token(**claims):
    return f"e30.{encoded(json.dumps({'exp': time.time() + 3600} | claims).encode())}.signature"


class Account:
    def __init__(self, server):
        self.asked = {}
        self.issued = 0
        self.access = None
        self.is_revoked = False
        self.agrees = True
        server.pages["/api/accounts/oauth/token"] = self.exchange
        server.pages["/v1/models"] = {
            "models": [{"slug": "unlisted", "visibility": "hide"}, {"slug": "gpt-6.1-sol", "visibility": "list"}]
        }
        server.script = lambda call: able(call) if self.access in call.headers["authorization"] else Raw(401, {})

    def exchange(self, call):
        if call.body["grant_type"] == "refresh_token":
            is_good = call.body["refresh_token"] == f"zzrefresh{self.issued}" and not self.is_revoked
        else:
            is_good = (
                encoded(hashlib.sha256(call.body["code_verifier"].encode()).digest()) == self.asked["code_challenge"]
            )
        if not is_good or call.body["client_id"] != "issued":
            return Raw(400, {"error": "invalid_grant"})
        self.issued += 1
        self.access = token(number=self.issued, padding="x" * 2000)
        identity = token(iss="https://auth.openai.com", aud="issued", sub="ana", nonce=self.asked["nonce"])
        tokens = {"access_token": self.access, "refresh_token": f"zzrefresh{self.issued}", "id_token": identity}
        return Raw(body=tokens | {"scope": self.asked["scope"] if self.agrees else "openid"})

    def approve(self, address):
        self.asked = dict(parse_qsl(urlsplit(address).query))
        answer = {"code": "granted", "state": self.asked["state"], "client_id": "issued"}
        httpx2.get(self.asked["redirect_uri"], params=answer, trust_env=False)

    def sign_in(self):
        session = Session("model", "use", "openai-chatgpt", "--yes")
        session.expect("Continue with ChatGPT: ")
        self.approve(session.expect("\n").strip())
        return session


@pytest.fixture
def account(internet, with_keyring):
    return Account(internet)


def test_a_plan_is_signed_in_to_and_reads(command, internet, account, draft):
    assert account.sign_in().finish("fit to read") == 0
    assert account.asked["agent_name_hint"] == "Readthrough"
    assert account.asked["ext_agent_host_id"].startswith("urn:uuid:")
    account.access = "one that has replaced it"
    outcome = command("read", draft, "--json")
    assert outcome.code == 0, outcome.err
    assert outcome.json["model"]["spec"] == "openai-chatgpt:gpt-6.1-sol"
    assert "your plan's allowance" in outcome.err
    assert every(call.body["stream"] and call.body["store"] is False for call in internet.calls)
    assert every("max_output_tokens" not in call.body for call in internet.calls)
    assert "zzrefresh2" in "".join(entries().values())
    assert not stored_anywhere("zzrefresh")
    command("model", "forget", "openai-chatgpt")
    assert entries() == {}


def test_a_used_up_allowance_and_a_lapsed_sign_in_stop_the_run(command, internet, account, draft):
    account.sign_in().finish("fit to read")
    usual = internet.script
    spent = {"error": {"code": "subscription_sharing_usage_limit_exceeded", "message": "Weekly limit reached"}}
    internet.script = lambda call: Raw(429, spent)
    assert "allowance is used up" in command("read", draft, "--quick").err
    internet.script = usual
    account.access = "one that has replaced it"
    account.is_revoked = True
    assert "readthrough model use openai-chatgpt" in command("read", draft, "--quick").err


def test_a_refusal_to_share_the_plan_chooses_nothing_and_is_asked_again(command, account):
    account.agrees = False
    assert account.sign_in().finish("did not let Readthrough use your plan") == 1
    assert command("model", "--json").json["in_use"]["offer"]["spec"] == "local"
    host = account.asked["ext_agent_host_id"]
    account.agrees = True
    assert account.sign_in().finish("fit to read") == 0
    assert account.asked["client_id"] == "issued"
    assert account.asked["prompt"] == "consent"
    assert account.asked["ext_agent_host_id"] == host


def test_there_is_no_sign_in_without_a_keyring(command, internet):
    outcome = command("model", "use", "openai-chatgpt")
    assert outcome.code == 2
    assert "no keyring" in outcome.err
