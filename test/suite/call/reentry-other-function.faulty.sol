pragma solidity ^0.8.4;

contract GuardedBank {
    mapping(address => uint256) public balances;
    bool private busy;

    modifier exclusive() {
        require(!busy);
        busy = true;
        _;
        busy = false;
    }

    function deposit() external payable exclusive {
        balances[msg.sender] += msg.value;
    }

    function give(address to, uint256 amount) external {
        balances[msg.sender] -= amount;
        balances[to] += amount;
    }

    function withdrawAll() external exclusive {
        (bool sent, ) = msg.sender.call{value: balances[msg.sender]}("");
        require(sent);
        balances[msg.sender] = 0;
    }
}
