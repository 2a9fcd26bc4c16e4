pragma solidity >=0.6.12;

interface Token {
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address owner) external view returns (uint256);
}

contract Calls {
    address payable immutable treasury;
    address payable[] payees;
    mapping(address => uint256) credit;
    string[] notes;
    uint16[] codes;

    constructor() public { treasury = payable(msg.sender); }

    receive() external payable { credit[msg.sender] += msg.value; }
    function join() external { payees.push(payable(msg.sender)); }
    function leave() external { payees.pop(); }
    function note(string calldata text) external { notes.push(text); }
    function noteLong() external { notes.push("a text that is too long to share a slot with its length"); }
    function unnote() external { notes.pop(); }
    function addCode(uint16 code) external { codes.push(code); }
    function dropCode() external { codes.pop(); }
    function payAll(uint8 amount) external {
        for (uint256 i = 0; i < payees.length; i++) payees[i].transfer(amount);
    }
    function trySend(uint256 amount) external {
        if (!treasury.send(amount)) credit[treasury] = amount;
    }
    function withdraw() external {
        (bool ok, ) = msg.sender.call{value: credit[msg.sender]}("");
        require(ok);
        credit[msg.sender] = 0;
    }
    function deposit(Token token, uint256 amount) external {
        require(token.transferFrom(msg.sender, address(this), amount));
        credit[msg.sender] = token.balanceOf(address(this));
    }
    function half() external { credit[msg.sender] = address(this).balance / 2; }
    function destroy() external { require(msg.sender == treasury); selfdestruct(treasury); }
}

contract Nested {
    struct Question {
        uint64 until;
        uint256[3] counts;
        uint64[3] small;
    }

    Question[] questions;

    function ask() public { questions.push().until = uint64(block.timestamp); }
    function answer(uint256 i, uint8 choice) public { questions[i].counts[choice] = 1; questions[i].small[choice] = 2; }
    function reset(uint256 i) public { delete questions[i].counts; }
    function result(uint256 i) public view returns (uint256[3] memory) { return questions[i].counts; }
}
